// Package wire has just enough of the protocol buffer format for the messages of the C API.
package wire

import "encoding/binary"

// The forms that a field takes.
const (
	Varint  = 0
	Fixed64 = 1
	Bytes   = 2
	Fixed32 = 5
)

// A Field holds a number in Value, or a string, message or packed list in Data.
type Field struct {
	Number int
	Value  uint64
	Data   []byte
	Whole  []byte // with its tag
}

// Parse splits a message that TensorFlow wrote, and which is therefore well formed.
func Parse(message []byte) (fields []Field) {
	for len(message) > 0 {
		whole := message
		tag, n := binary.Uvarint(message)
		message = message[n:]
		f := Field{Number: int(tag >> 3)}
		switch tag & 7 {
		case Varint:
			f.Value, n = binary.Uvarint(message)
		case Fixed64:
			f.Value, n = binary.LittleEndian.Uint64(message), 8
		case Fixed32:
			f.Value, n = uint64(binary.LittleEndian.Uint32(message)), 4
		case Bytes:
			size, start := binary.Uvarint(message)
			n = start + int(size)
			f.Data = message[start:n]
		default:
			return fields // a group, which TensorFlow's messages do not use
		}
		f.Whole = whole[:len(whole)-len(message)+n]
		fields, message = append(fields, f), message[n:]
	}
	return fields
}

// Find returns the field with this number, or a zero field, which reads as the default.
func Find(fields []Field, number int) Field {
	for _, f := range fields {
		if f.Number == number {
			return f
		}
	}
	return Field{}
}

// Repeated decodes each message or string that has this field number.
func Repeated[T any](fields []Field, number int, decode func([]byte) T) (values []T) {
	for _, f := range fields {
		if f.Number == number {
			values = append(values, decode(f.Data))
		}
	}
	return values
}

// ParseMap decodes a map from strings to messages.
func ParseMap[T any](fields []Field, number int, decode func([]Field) T) map[string]T {
	entries := map[string]T{}
	for _, entry := range Repeated(fields, number, Parse) {
		entries[string(Find(entry, 1).Data)] = decode(Parse(Find(entry, 2).Data))
	}
	return entries
}

func AppendTag(b []byte, number, form int) []byte {
	return binary.AppendUvarint(b, uint64(number<<3|form))
}

func AppendVarint(b []byte, number int, value int64) []byte {
	return binary.AppendUvarint(AppendTag(b, number, Varint), uint64(value))
}

func AppendBytes[T string | []byte](b []byte, number int, data T) []byte {
	return append(binary.AppendUvarint(AppendTag(b, number, Bytes), uint64(len(data))), data...)
}

// BeginMessage starts a nested message, and returns the position to give to EndMessage.
func BeginMessage(b []byte, number int) ([]byte, int) {
	b = append(AppendTag(b, number, Bytes), 0)
	return b, len(b)
}

// EndMessage fills in the size, moving the content if that takes more than the byte left for it.
func EndMessage(b []byte, start int) []byte {
	var size [binary.MaxVarintLen64]byte
	n := binary.PutUvarint(size[:], uint64(len(b)-start))
	if n > 1 {
		b = append(b, size[1:n]...)
		copy(b[start+n-1:], b[start:])
	}
	copy(b[start-1:], size[:n])
	return b
}
