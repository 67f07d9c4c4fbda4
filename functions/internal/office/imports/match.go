package imports

import (
	"slices"

	"github.com/aedifica/aedifica/functions/internal/model"
)

// grade says how surely a row and a stored record are one thing.
type grade int

const (
	unrelated grade = iota
	// similar records stay apart, and the user hears of it.
	similar
	// clashing records have the row's identity and are another thing, so the row is refused unless it finds a better one.
	clashing
	// perhaps is a match by less than the whole identity, as when one side has no unit.
	perhaps
	likely
	same
	certain
)

// incoming is a row on its way to a record.
type incoming[R model.Record] struct {
	index int
	value R
	keyed
	// keys name the rows in which earlier imports noted its record, and holders are those records.
	keys, holders []model.ID
	options       []option[R]

	// match is its record, if it has one. Else rivals are those that it could equally be.
	match  *option[R]
	rivals []R
	// covered marks a row without a record of its own that says nothing new.
	covered bool
}

// option is a stored record that a row may be.
type option[R model.Record] struct {
	record R
	grade  grade
}

func (o option[R]) id() model.ID { return o.record.Base().ID }

// heldBy returns which of the row's keys names the record, or -1.
func (row *incoming[R]) heldBy(record R) int { return slices.Index(row.holders, record.Base().ID) }

// matcher gives each record to one row at most.
type matcher[R model.Record] struct {
	rows  []*incoming[R]
	taken map[model.ID]bool
	// fits reports whether a row would leave a record as it is.
	fits func(*incoming[R], R) bool
}

// pairUp matches the surest pairs first, and a record in use before an archived one.
func (m *matcher[R]) pairUp() {
	for wanted := certain; wanted >= perhaps; wanted-- {
		for _, archived := range []bool{false, true} {
			m.pairAt(func(o option[R]) bool { return o.grade == wanted && o.record.Base().Archived == archived })
		}
	}
}

// free returns the row's options that pass, and that no row has taken.
func (m *matcher[R]) free(row *incoming[R], pass func(option[R]) bool) (options []option[R]) {
	if row.match != nil || row.rivals != nil {
		return nil
	}
	for _, o := range row.options {
		if pass(o) && !m.taken[o.id()] {
			options = append(options, o)
		}
	}
	return options
}

// suitors counts the rows that could take each record.
func (m *matcher[R]) suitors(pass func(option[R]) bool) map[model.ID]int {
	counts := map[model.ID]int{}
	for _, row := range m.rows {
		for _, o := range m.free(row, pass) {
			counts[o.id()]++
		}
	}
	return counts
}

func (m *matcher[R]) pairAt(pass func(option[R]) bool) {
	take := func(row *incoming[R], o option[R]) { row.match, m.taken[o.id()] = &o, true }
	// Where there is a choice, a record that says just what the row says is the row's.
	suitors := m.suitors(pass)
	for _, row := range m.rows {
		options := m.free(row, pass)
		if len(options) == 1 && suitors[options[0].id()] == 1 {
			take(row, options[0])
		} else if at := slices.IndexFunc(ownFirst(row, options), func(o option[R]) bool { return m.fits(row, o.record) }); at >= 0 {
			take(row, options[at])
		}
	}
	suitors = m.suitors(pass)
	for _, row := range m.rows {
		switch options := ownFirst(row, m.free(row, pass)); {
		case len(options) == 0:
		case options[0].grade == perhaps && len(options) == 1 && suitors[options[0].id()] > 1:
			// Nothing says which of the rows it is, so it stays as it is.
		case len(options) == 1, options[0].grade > perhaps && len(options) <= suitors[options[0].id()]:
			// The file has all of them, as when twins come again with new prices.
			take(row, options[0])
		default:
			for _, o := range options {
				row.rivals = append(row.rivals, o.record)
			}
		}
	}
}

// ownFirst moves the record that the row's key names to the front.
func ownFirst[R model.Record](row *incoming[R], options []option[R]) []option[R] {
	if at := slices.IndexFunc(options, func(o option[R]) bool { return row.heldBy(o.record) >= 0 }); at > 0 {
		options[0], options[at] = options[at], options[0]
	}
	return options
}

// left returns the free records of at least a grade that a row without a match has.
func (m *matcher[R]) left(row *incoming[R], least grade) []option[R] {
	return m.free(row, func(o option[R]) bool { return o.grade >= least })
}
