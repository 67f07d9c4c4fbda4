package console

import (
	"cmp"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// unfoldedChanges is how many changed lines are shown before the rest are folded.
const unfoldedChanges = 12

// changes is all that differs between an earlier paper and the one on the page.
type changes struct {
	Title    string
	From, To model.Totals
	Fields   []fieldChange
	// Lines has those that change an amount first.
	Lines []lineChange
}

// Difference is with VAT, and NetDifference without.
func (c *changes) Difference() money.Amount    { return c.To.Gross.Minus(c.From.Gross) }
func (c *changes) NetDifference() money.Amount { return c.To.Net.Minus(c.From.Net) }

// RetentionMoves reports whether the part that is held back has changed, which the total does not show.
func (c *changes) RetentionMoves() bool { return c.To.Retention.Cmp(c.From.Retention.Decimal) != 0 }

// Unfolded and Folded split the lines.
func (c *changes) Unfolded() []lineChange { return c.Lines[:min(len(c.Lines), unfoldedChanges)] }
func (c *changes) Folded() []lineChange   { return c.Lines[len(c.Unfolded()):] }

// lineChange is a line that was added, removed, changed or only moved.
type lineChange struct {
	Change   string
	From, To *model.Line
	Moved    bool
	// fields are those that differ between before and after, and Fields says so in words.
	fields        []field
	before, after object
	Fields        []fieldChange
}

// Line is the line as it is or, if it is gone, as it was.
func (c lineChange) Line() *model.Line { return cmp.Or(c.To, c.From) }

// Difference is what the change does to the line's own amount.
func (c lineChange) Difference() money.Amount {
	var none model.Line
	if c.Line().Kind != model.Item {
		return money.Amount{}
	}
	return cmp.Or(c.To, &none).Net.Minus(cmp.Or(c.From, &none).Net)
}

var positionFields = fieldsOf[model.Position]()

// lineObject holds what a caller writes of a line, without the values that go without saying.
func lineObject(line *model.Line) object {
	if line == nil {
		return object{}
	}
	written := line.Position
	written.ID, written.Number, written.Net = "", "", money.Amount{}
	written.Kind, written.Mode = record.Choose(line.Kind == model.Item, "", line.Kind), record.Choose(line.Mode == model.Normal, "", line.Mode)
	return objectOf(codec.Encode(written))
}

// lineChanges lists what turns one list of lines into another.
func lineChanges(from, to []model.Line) (changed []lineChange) {
	for _, pair := range positions.Align(from, to) {
		c := lineChange{Change: "changed", Moved: pair.Moved()}
		switch c.From, c.To = pair.Lines(); {
		case c.From == nil:
			c.Change = "added"
		case c.To == nil:
			c.Change = "removed"
		case len(c.From.Differences(&c.To.Position)) > 0:
		case c.Moved:
			c.Change = "moved"
		default:
			continue
		}
		if c.To != nil {
			c.before, c.after = lineObject(c.From), lineObject(c.To)
			c.fields = differing(positionFields(), c.before, c.after)
		}
		changed = append(changed, c)
	}
	slices.SortStableFunc(changed, func(a, b lineChange) int { return b.Difference().Abs().Cmp(a.Difference().Abs()) })
	return changed
}

// compare words what differs between two papers that have their lines. It returns nil if nothing does.
func (kind *paperKind) compare(v *visit, title i18n.Text, from, to paper) (*changes, error) {
	result := &changes{Title: v.say(title), From: from.Totals, To: to.Totals, Lines: lineChanges(from.Lines, to.Lines)}
	references := referencesIn(differing(kind.fields(), from.heading, to.heading), from.heading, to.heading)
	for _, line := range result.Lines {
		references = append(references, referencesIn(line.fields, line.before, line.after)...)
	}
	named, err := v.resolve(references)
	result.Fields = v.wordChanges(kind.about, kind.fields(), from.heading, to.heading, named)
	for i, line := range result.Lines {
		// A new line's title heads its change.
		fields := slices.DeleteFunc(slices.Clone(line.fields), func(f field) bool { return line.From == nil && f.path == "title" })
		result.Lines[i].Fields = v.wordChanges(kind.about, fields, line.before, line.after, named)
	}
	if len(result.Fields)+len(result.Lines) == 0 && result.Difference().Sign() == 0 && !result.RetentionMoves() {
		return nil, err
	}
	return result, err
}

// adds reports whether the changes add a line with all that was typed, as they do for a form that is sent twice.
func (c *changes) adds(typed object) bool {
	return c != nil && slices.ContainsFunc(c.Lines, func(line lineChange) bool {
		if line.From != nil {
			return false
		}
		has := objectOf(codec.Encode(line.To.Position))
		return !slices.ContainsFunc(positionFields(), func(f field) bool {
			want, got := textOf(typed[f.path]), textOf(has[f.path])
			a, notA := money.Parse(want)
			b, notB := money.Parse(got)
			return want != "" && f.widget != rowsWidget && f.widget != switchWidget && want != got && (notA != nil || notB != nil || a.Cmp(b) != 0)
		})
	})
}
