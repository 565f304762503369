// Package tstring reads and writes the elements of string tensors.
//
// TensorFlow's C headers handle these with inline code, so their layout is part of its ABI.
// Calling into C for each one would take longer than copying it.
package tstring

/*
#include <stdlib.h>

typedef struct { size_t header, capacity; char* data; } tfgo_string;

// Gives a buffer to each string that has a capacity. One that gets none becomes empty.
static int tfgo_reserve(tfgo_string* strings, size_t count, size_t form_mask, size_t heap_form) {
  int is_whole = 1;
  for (tfgo_string* s = strings; s < strings + count; s++) {
    if ((s->header & form_mask) != heap_form) continue;
    s->data = malloc(s->capacity + 1);
    if (s->data == NULL) s->header = is_whole = 0;
  }
  return is_whole;
}
*/
import "C"

import "unsafe"

// String is one element, on a little-endian machine. The zero value is empty.
type String struct {
	header uint64 // the size, above two bits for the form
	words  [2]uintptr
}

// Size is the number of bytes in a String.
const Size = 24

const (
	inline = iota // the text follows the header's first byte
	heap          // the words are a capacity and a pointer from malloc
	offset        // the header's upper half is the distance to the text
	view          // the first word points to text that something else owns

	formBits  = 2
	formMask  = 1<<formBits - 1
	maxInline = Size - 2
)

// Bytes returns the text without copying it.
func (s *String) Bytes() []byte {
	switch s.header & formMask {
	case inline:
		return (*[Size]byte)(unsafe.Pointer(s))[1:][: uint8(s.header)>>formBits : uint8(s.header)>>formBits]
	case heap:
		return unsafe.Slice(*(**byte)(unsafe.Pointer(&s.words[1])), s.header>>formBits)
	case offset:
		return unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(s), s.header>>32)), uint32(s.header)>>formBits)
	}
	return unsafe.Slice(*(**byte)(unsafe.Pointer(&s.words[0])), s.header>>formBits)
}

// TextSize returns the total length of the strings.
func TextSize(strings []String) (total int) {
	for i := range strings {
		total += len(strings[i].Bytes())
	}
	return total
}

// Fill copies values into as many empty strings. It reports false when memory is short.
func Fill[T string | []byte](strings []String, values []T) bool {
	needsHeap := false
	for i, value := range values {
		s, size := &strings[i], len(value)
		if size <= maxInline {
			s.header = uint64(size)<<formBits | inline
			copy((*[Size]byte)(unsafe.Pointer(s))[1:], value)
		} else {
			s.header, s.words[0], needsHeap = uint64(size)<<formBits|heap, uintptr(size), true
		}
	}
	if !needsHeap {
		return true
	}
	if C.tfgo_reserve((*C.tfgo_string)(unsafe.Pointer(&strings[0])), C.size_t(len(values)), formMask, heap) == 0 {
		return false
	}
	for i, value := range values {
		if s := &strings[i]; s.header&formMask == heap {
			text := unsafe.Slice(*(**byte)(unsafe.Pointer(&s.words[1])), s.words[0]+1)
			text[copy(text[:len(text)-1], value)] = 0
		}
	}
	return true
}
