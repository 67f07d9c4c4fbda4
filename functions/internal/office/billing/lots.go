// Package billing is the arithmetic of billing a quote or an extra: what is
// left, what an invoice takes, and what the last one must square. It does no I/O.
package billing

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// Lot is what has been billed of one line in one VAT group.
type Lot struct {
	Line LineKey
	VAT  model.VATKey
	// Quantity is within the contract. Worth is its value at the prices agreed
	// at the time, after both discounts, and Gift the part that was not charged.
	Quantity, Worth, Gift money.Decimal
	// Over is the quantity beyond the contract, and OverWorth its value.
	Over, OverWorth money.Decimal
}

// LineKey stands for a position's id, and is short however long that is.
type LineKey string

// KeyOf returns a position's key.
func KeyOf(id model.ID) LineKey {
	const longest = 16
	if len(id) < longest {
		return LineKey(id)
	}
	return LineKey(codec.Hash(string(id))[:longest])
}

func (l *Lot) figures() [5]*money.Decimal {
	return [...]*money.Decimal{&l.Quantity, &l.Worth, &l.Gift, &l.Over, &l.OverWorth}
}

func (l *Lot) add(other *Lot) {
	theirs := other.figures()
	for i, figure := range l.figures() {
		*figure = figure.Add(*theirs[i])
	}
}

func (l *Lot) isEmpty() bool {
	figures := l.figures()
	return !slices.ContainsFunc(figures[:], func(figure *money.Decimal) bool { return figure.Sign() != 0 })
}

// MarshalText writes the lot as one short text with no zeros, so that every line of a large quote fits one row.
func (l *Lot) MarshalText() ([]byte, error) {
	text := append(make([]byte, 0, 48), l.Line...)
	for _, figure := range l.figures() {
		if text = append(text, ','); figure.Sign() != 0 {
			text = append(text, figure.String()...)
		}
	}
	return append(append(text, ','), l.VAT...), nil
}

// UnmarshalText reads what MarshalText wrote.
func (l *Lot) UnmarshalText(data []byte) error {
	comma := []byte(",")
	line, rest, _ := bytes.Cut(data, comma)
	for _, figure := range l.figures() {
		number, after, found := bytes.Cut(rest, comma)
		if !found {
			return fmt.Errorf("billing: %q is not a lot", data)
		}
		if rest = after; len(number) == 0 {
			continue
		}
		if err := figure.UnmarshalText(number); err != nil {
			return err
		}
	}
	l.Line, l.VAT = LineKey(line), model.VATKey(rest)
	return nil
}

// Lots are in order of line and VAT group, with each pair once and none empty.
// Their sum is therefore the same, byte for byte, in whatever order it is made.
type Lots []Lot

// UnmarshalJSON makes room for all the lots at once. Growing the list would cost more than reading it.
func (l *Lots) UnmarshalJSON(data []byte) error {
	lots := make([]Lot, 0, bytes.Count(data, []byte(`"`))/2)
	err := json.Unmarshal(data, &lots)
	*l = lots
	return err
}

func compareLots(a, b *Lot) int {
	return cmp.Or(strings.Compare(string(a.Line), string(b.Line)), strings.Compare(string(a.VAT), string(b.VAT)))
}

// Collect puts lots in order, and may change the slice that it is given.
func Collect(lots []Lot) Lots {
	slices.SortFunc(lots, func(a, b Lot) int { return compareLots(&a, &b) })
	return Lots(nil).Plus(lots)
}

// Plus returns l + other.
func (l Lots) Plus(other Lots) Lots {
	if len(other) == 0 {
		return l
	}
	sum := make(Lots, 0, len(l)+len(other))
	for i := range other {
		next := &other[i]
		upTo := sort.Search(len(l), func(at int) bool { return compareLots(&l[at], next) > 0 })
		sum, l = append(sum, l[:upTo]...), l[upTo:]
		if last := len(sum) - 1; last >= 0 && compareLots(&sum[last], next) == 0 {
			sum[last].add(next)
		} else {
			sum = append(sum, *next)
		}
		if sum[len(sum)-1].isEmpty() {
			sum = sum[:len(sum)-1]
		}
	}
	return append(sum, l...)
}

// Minus returns l less each of the others.
func (l Lots) Minus(others ...Lots) Lots {
	negated := slices.Concat(others...)
	for i := range negated {
		for _, figure := range negated[i].figures() {
			*figure = negative(*figure)
		}
	}
	if len(others) > 1 {
		negated = Collect(negated)
	}
	return l.Plus(negated)
}

// Of returns the quantities billed of one line, within the contract and beyond it.
func (l Lots) Of(line LineKey) (within, over money.Decimal) {
	for _, lot := range l.of(line) {
		within, over = within.Add(lot.Quantity), over.Add(lot.Over)
	}
	return within, over
}

// Total returns all that is billed of one line.
func (l Lots) Total(line LineKey) money.Decimal {
	within, over := l.Of(line)
	return within.Add(over)
}

func (l Lots) of(line LineKey) Lots {
	first := sort.Search(len(l), func(i int) bool { return l[i].Line >= line })
	end := first
	for end < len(l) && l[end].Line == line {
		end++
	}
	return l[first:end]
}

func negative(d money.Decimal) money.Decimal { return money.Decimal{}.Sub(d) }

func least(a, b money.Decimal) money.Decimal {
	if a.Cmp(b) <= 0 {
		return a
	}
	return b
}

func atLeastZero(d money.Decimal) money.Decimal {
	if d.Sign() <= 0 {
		return money.Int(0)
	}
	return d
}

// fine rounds to what a quantity or a lot keeps.
func fine(d money.Decimal) money.Decimal { return d.Round(money.MaxDecimals) }
