// Package money does exact decimal arithmetic. Nothing here touches a float.
package money

import (
	"github.com/quagmt/udecimal"
)

// Decimal is an exact number, or absent. The zero value is absent: it counts
// as 0 in arithmetic and is left out of JSON, so a missing price never prints as free.
type Decimal struct {
	value udecimal.Decimal
	set   bool
}

func of(value udecimal.Decimal) Decimal { return Decimal{value, true} }

// Int returns a whole number.
func Int(n int64) Decimal { return of(udecimal.MustFromInt64(n, 0)) }

// Must parses a literal and panics if it is wrong.
func Must(literal string) Decimal { return of(udecimal.MustParse(literal)) }

// IsSet reports whether the number is present.
func (d Decimal) IsSet() bool { return d.set }

// Or returns d, or fallback where d is absent.
func (d Decimal) Or(fallback Decimal) Decimal {
	if d.set {
		return d
	}
	return fallback
}

// Add returns d + e.
func (d Decimal) Add(e Decimal) Decimal { return of(d.value.Add(e.value)) }

// Sub returns d − e.
func (d Decimal) Sub(e Decimal) Decimal { return of(d.value.Sub(e.value)) }

// Mul returns d × e. It cuts past 19 decimals, which cannot move a later Round.
func (d Decimal) Mul(e Decimal) Decimal { return of(d.value.Mul(e.value)) }

// Div returns d ÷ e to 19 decimals. e must not be 0.
func (d Decimal) Div(e Decimal) Decimal { return of(d.value.MustDiv(e.value)) }

var hundredth = Must("0.01")

// Percent returns rate per cent of d.
func (d Decimal) Percent(rate Decimal) Decimal { return d.Mul(rate.Mul(hundredth)) }

// Abs returns d without its sign.
func (d Decimal) Abs() Decimal { return of(d.value.Abs()) }

// Sign returns -1, 0 or 1.
func (d Decimal) Sign() int { return d.value.Sign() }

// Cmp returns -1, 0 or 1 as d is less than, equal to or more than e.
func (d Decimal) Cmp(e Decimal) int { return d.value.Cmp(e.value) }

// CmpInt is Cmp against a whole number.
func (d Decimal) CmpInt(n int64) int { return d.Cmp(Int(n)) }

// Equal reports whether both are absent, or both the same number.
func (d Decimal) Equal(e Decimal) bool { return d.set == e.set && d.Cmp(e) == 0 }

// Round is the product's one rounding rule: half away from zero.
func (d Decimal) Round(places uint8) Decimal { return of(d.value.RoundHAZ(places)) }

// Cents rounds to the cent.
func (d Decimal) Cents() Amount { return Amount{d.Round(2)} }

// Price keeps every decimal and prints at least two.
func (d Decimal) Price() Amount { return Amount{d} }

// String prints the number with no trailing zeros, or "" if it is absent.
func (d Decimal) String() string {
	if !d.set {
		return ""
	}
	return d.value.String()
}

// MarshalText implements encoding.TextMarshaler.
func (d Decimal) MarshalText() ([]byte, error) { return d.value.AppendText(nil) }

// UnmarshalText reads what MarshalText wrote. Callers' text goes through Parse.
func (d *Decimal) UnmarshalText(text []byte) error {
	d.set = true
	return d.value.UnmarshalText(text)
}

// Amount is a sum of euros. It prints with at least two decimals.
type Amount struct{ Decimal }

// FromCents returns that many cents.
func FromCents(cents int64) Amount { return Amount{of(udecimal.MustFromInt64(cents, 2))} }

// InCents returns the amount in whole cents. It must be InRange.
func (a Amount) InCents() int64 {
	cents, _ := a.Round(2).value.Mul64(100).Int64()
	return cents
}

// Plus returns a + b.
func (a Amount) Plus(b Amount) Amount { return Amount{a.Add(b.Decimal)} }

// Minus returns a − b.
func (a Amount) Minus(b Amount) Amount { return Amount{a.Sub(b.Decimal)} }

// Negated returns −a.
func (a Amount) Negated() Amount { return Amount{}.Minus(a) }

// Nonzero returns a, or for 0 the absent amount.
func (a Amount) Nonzero() Amount {
	if a.Sign() == 0 {
		return Amount{}
	}
	return a
}

func (a Amount) String() string {
	if !a.set {
		return ""
	}
	return a.fixed()
}

func (a Amount) fixed() string { return a.value.StringFixed(2) }

// MarshalText implements encoding.TextMarshaler.
func (a Amount) MarshalText() ([]byte, error) { return []byte(a.fixed()), nil }
