package tensorflow

import "encoding/binary"

// Just enough of the protocol buffer wire format for the few messages that the C API trades in.

const (
	wireVarint  = 0
	wireFixed64 = 1
	wireBytes   = 2
	wireFixed32 = 5
)

// A field holds a number in value, or a string, message or packed list in data.
type field struct {
	number int
	value  uint64
	data   []byte
}

// parseFields splits a message that TensorFlow wrote, and which is therefore well formed.
func parseFields(message []byte) (fields []field) {
	for len(message) > 0 {
		tag, n := binary.Uvarint(message)
		message = message[n:]
		f := field{number: int(tag >> 3)}
		switch tag & 7 {
		case wireVarint:
			f.value, n = binary.Uvarint(message)
		case wireFixed64:
			f.value, n = binary.LittleEndian.Uint64(message), 8
		case wireFixed32:
			f.value, n = uint64(binary.LittleEndian.Uint32(message)), 4
		case wireBytes:
			size, start := binary.Uvarint(message)
			n = start + int(size)
			f.data = message[start:n]
		default:
			return fields // a group, which TensorFlow's messages do not use
		}
		fields, message = append(fields, f), message[n:]
	}
	return fields
}

// findField returns the field with this number, or a zero field, which reads as the default.
func findField(fields []field, number int) field {
	for _, f := range fields {
		if f.number == number {
			return f
		}
	}
	return field{}
}

// repeated decodes each message or string that has this field number.
func repeated[T any](fields []field, number int, decode func([]byte) T) (values []T) {
	for _, f := range fields {
		if f.number == number {
			values = append(values, decode(f.data))
		}
	}
	return values
}

// parseMap decodes a map from strings to messages.
func parseMap[T any](fields []field, number int, decode func([]field) T) map[string]T {
	entries := map[string]T{}
	for _, entry := range repeated(fields, number, parseFields) {
		entries[string(findField(entry, 1).data)] = decode(parseFields(findField(entry, 2).data))
	}
	return entries
}

func appendTag(b []byte, number, wire int) []byte {
	return binary.AppendUvarint(b, uint64(number<<3|wire))
}

func appendVarint(b []byte, number int, value int64) []byte {
	return binary.AppendUvarint(appendTag(b, number, wireVarint), uint64(value))
}

func appendBytes[T string | []byte](b []byte, number int, data T) []byte {
	return append(binary.AppendUvarint(appendTag(b, number, wireBytes), uint64(len(data))), data...)
}

// beginMessage starts a nested message, and returns the position to give to endMessage.
func beginMessage(b []byte, number int) ([]byte, int) {
	b = append(appendTag(b, number, wireBytes), 0)
	return b, len(b)
}

// endMessage fills in the size, moving the content if that takes more than the byte left for it.
func endMessage(b []byte, start int) []byte {
	var size [binary.MaxVarintLen64]byte
	n := binary.PutUvarint(size[:], uint64(len(b)-start))
	if n > 1 {
		b = append(b, size[1:n]...)
		copy(b[start+n-1:], b[start:])
	}
	copy(b[start-1:], size[:n])
	return b
}
