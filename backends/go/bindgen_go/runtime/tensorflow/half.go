package tensorflow

import (
	"fmt"
	"math"
)

// Float16 is an element of a [Half] tensor: an IEEE 754 binary16 number.
// A struct holds the bits, so that Float16(2) is no way to write a wrong number.
type Float16 struct{ Bits uint16 }

// BFloat16 is an element of a [Bfloat16] tensor: the upper half of a float32.
type BFloat16 struct{ Bits uint16 }

const (
	halfSign     = 0x8000
	halfInfinity = 0x7c00
	halfNaN      = 0x7e00
	halfFraction = 10 // bits
	halfMinimum  = -14
)

// NewFloat16 rounds value to the nearest Float16, ties to even.
func NewFloat16(value float32) Float16 {
	sign := uint16(math.Float32bits(value)>>16) & halfSign
	magnitude := math.Abs(float64(value))
	switch {
	case math.IsNaN(magnitude):
		return Float16{sign | halfNaN}
	case magnitude >= 65520:
		return Float16{sign | halfInfinity}
	}
	exponent := max(math.Ilogb(magnitude), halfMinimum)
	significand := math.RoundToEven(math.Ldexp(magnitude, halfFraction-exponent))
	// The significand's leading one, and any carry from rounding, add to the exponent field.
	return Float16{sign | (uint16(exponent-halfMinimum)<<halfFraction + uint16(significand))}
}

// Float32 returns the same number, exactly.
func (h Float16) Float32() float32 {
	bits := h.Bits &^ halfSign
	var magnitude float64
	switch {
	case bits > halfInfinity:
		magnitude = math.NaN()
	case bits == halfInfinity:
		magnitude = math.Inf(1)
	default:
		steps := max(int(bits>>halfFraction)-1, 0)
		magnitude = math.Ldexp(float64(int(bits)-steps<<halfFraction), steps+halfMinimum-halfFraction)
	}
	if h.Bits&halfSign != 0 {
		magnitude = -magnitude
	}
	return float32(magnitude)
}

// String formats the number.
func (h Float16) String() string { return fmt.Sprint(h.Float32()) }

// NewBFloat16 rounds value to the nearest BFloat16, ties to even.
func NewBFloat16(value float32) BFloat16 {
	bits := math.Float32bits(value)
	if math.IsNaN(float64(value)) {
		return BFloat16{uint16(bits>>16) | 0x40} // rounding could turn it into an infinity
	}
	return BFloat16{uint16((bits + 0x7fff + bits>>16&1) >> 16)}
}

// Float32 returns the same number, exactly.
func (b BFloat16) Float32() float32 { return math.Float32frombits(uint32(b.Bits) << 16) }

// String formats the number.
func (b BFloat16) String() string { return fmt.Sprint(b.Float32()) }
