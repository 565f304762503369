"""Turns OpLists, ApiDefs and YAML into the model. Protobuf objects end here."""
