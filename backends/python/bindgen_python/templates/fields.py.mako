"""The field numbers of the protobuf messages that the runtime reads and writes."""
% for message, fields in messages.items():


class ${message}:
% for name, number in fields.items():
    ${name} = ${number}
% endfor
% endfor
