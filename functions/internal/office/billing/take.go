package billing

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// take is how much of one item an invoice bills, and the argument that said so.
type take struct {
	quantity, toDate money.Decimal
	overrun          bool
	path             string
}

func (c *Contract) takeEach(path string, quantityOf func(item *model.Line, more money.Decimal) money.Decimal) []model.Line {
	takes := map[model.ID]take{}
	for item := range c.Items {
		more, _ := c.room(item)
		if quantity := quantityOf(item, more); quantity.Sign() != 0 {
			takes[item.ID] = take{quantity: forward(item, quantity), path: path}
		}
	}
	return c.linesFor(takes)
}

// Rest returns the lines that bill all that is left.
func (c *Contract) Rest() []model.Line {
	return c.takeEach("", func(_ *model.Line, more money.Decimal) money.Decimal { return more })
}

// Share returns the lines that bill a percentage of each item, whether or not that much is left.
func (c *Contract) Share(percent money.Decimal) []model.Line {
	// Each share so far may have rounded a quantity by half a millionth, which the last one makes up.
	slack := money.Must("0.000001").Mul(money.Int(int64(c.Ledger.Invoices + len(c.Ledger.Drafts))))
	return c.takeEach("percent", func(item *model.Line, more money.Decimal) money.Decimal {
		share := fine(item.Quantity.Abs().Percent(percent))
		if more.Sub(share).Abs().Cmp(slack) <= 0 {
			return more
		}
		return share
	})
}

// Measure returns the lines of an auto de medição. A row that adds nothing to its line gives none.
func (c *Contract) Measure(rows []model.Measured) ([]model.Line, error) {
	var problems fault.Problems
	takes, seen, byRef := map[model.ID]take{}, map[model.ID]bool{}, c.finder()
	for i, row := range rows {
		path := "measured[" + strconv.Itoa(i) + "]"
		item, problem := c.itemOf(row, byRef)
		switch given := count(row.Quantity.IsSet(), row.CumulativeQuantity.IsSet(), row.CumulativePercent.IsSet()); {
		case problem != nil:
			problems.Add(path, problem)
		case given != 1:
			problems.Add(path, msgOneQuantity)
		case seen[item.ID]:
			problems.Add(path, msgMeasuredTwice)
		default:
			seen[item.ID] = true
			if quantity, toDate := c.quantityOf(row, item); quantity.Sign() != 0 {
				takes[item.ID] = take{quantity, toDate, row.Overrun, path}
			}
		}
	}
	return c.linesFor(takes), problems.Err()
}

func count(given ...bool) (n int) {
	for _, yes := range given {
		if yes {
			n++
		}
	}
	return n
}

func (c *Contract) quantityOf(row model.Measured, item *model.Line) (quantity, toDate money.Decimal) {
	if row.Quantity.IsSet() {
		return row.Quantity, toDate
	}
	toDate = row.CumulativeQuantity.Or(fine(item.Quantity.Percent(row.CumulativePercent)))
	return toDate.Sub(c.Lots.Total(KeyOf(item.ID))), toDate
}

// KeepToDate raises the lines whose figures to date counted on quantities that have gone since. before is what precedes the invoice.
func (c *Contract) KeepToDate(lines []model.Line, before Lots) {
	for i := range lines {
		line := &lines[i]
		if !line.Origin.ToDate.IsSet() {
			continue
		}
		item := c.billedBy(line)
		wanted := forward(item, line.Origin.ToDate.Sub(before.Total(KeyOf(item.ID))))
		if more, _ := c.room(item); !line.Origin.MayOverrun {
			wanted = least(wanted, more)
		}
		if wanted.Cmp(forward(item, line.Quantity)) > 0 {
			line.Quantity, line.Measurements = forward(item, wanted), nil
		}
	}
}

// PlainRef is a printed number without the spaces and the closing point that people add.
func PlainRef(ref string) string {
	return strings.ToLower(strings.TrimRight(strings.TrimSpace(ref), "."))
}

// finder returns a function that lists the counted items that print a number.
func (c *Contract) finder() func(ref string) []*model.Line {
	var byRef map[string][]*model.Line
	return func(ref string) []*model.Line {
		if byRef == nil {
			byRef = make(map[string][]*model.Line, len(c.Lines))
			for item := range c.Items {
				plain := PlainRef(item.PrintedNumber())
				byRef[plain] = append(byRef[plain], item)
			}
		}
		return byRef[PlainRef(ref)]
	}
}

func (c *Contract) itemOf(row model.Measured, byRef func(string) []*model.Line) (*model.Line, i18n.Text) {
	if row.PositionID != "" {
		switch item := c.Item(KeyOf(row.PositionID)); {
		case item == nil:
			return nil, msgNoSuchItem
		case row.Ref != "" && PlainRef(row.Ref) != PlainRef(item.PrintedNumber()):
			return nil, msgTwoItems
		default:
			return item, nil
		}
	}
	if row.Ref == "" {
		return nil, msgNameTheItem
	}
	switch items := byRef(row.Ref); len(items) {
	case 0:
		return nil, msgNoSuchItem
	case 1:
		return items[0], nil
	default:
		return nil, msgAmbiguousRef
	}
}

// Retake returns the lines that bill what an invoice's lines do, as far as the contract still has it.
func (c *Contract) Retake(lines []model.Line) []model.Line {
	takes := map[model.ID]take{}
	for i := range lines {
		line := &lines[i]
		if line.Kind != model.Item || !c.Owns(line) {
			continue
		}
		item := c.billedBy(line)
		if item == nil {
			continue
		}
		more, less := c.room(item)
		quantity := forward(item, line.Quantity)
		if quantity.Sign() < 0 {
			quantity = negative(least(negative(quantity), less))
		} else if !line.Origin.MayOverrun {
			quantity = least(quantity, more)
		}
		if quantity.Sign() != 0 {
			takes[item.ID] = take{quantity: forward(item, quantity), toDate: line.Origin.ToDate, overrun: line.Origin.MayOverrun}
		}
	}
	return c.linesFor(takes)
}

// Replace puts fresh lines where an invoice has those that ours accepts, or else
// in front. A line keeps its own wording, and a discount beyond the agreed one.
func Replace(lines, fresh []model.Line, ours func(*model.Line) bool) []model.Line {
	former, at := map[model.ID]*model.Line{}, -1
	others := make([]model.Line, 0, len(lines))
	for i := range lines {
		if !ours(&lines[i]) {
			others = append(others, lines[i])
			continue
		}
		if former[lines[i].ID] = &lines[i]; at < 0 {
			at = len(others)
		}
	}
	for i := range fresh {
		line, old := &fresh[i], former[fresh[i].ID]
		if old == nil {
			continue
		}
		if old.DiscountPercent.Cmp(old.Origin.Discount) > 0 && old.DiscountPercent.Cmp(line.DiscountPercent) > 0 {
			line.DiscountPercent = old.DiscountPercent
		}
		if old.Origin.Reworded {
			line.Title, line.Description, line.Origin.Reworded = old.Title, old.Description, true
		}
		if line.Measurements == nil && old.Quantity.Equal(line.Quantity) {
			line.Measurements = old.Measurements
		}
	}
	return slices.Insert(others, max(at, 0), fresh...)
}

// Reduces reports whether an invoice's lines take back some quantity.
func (c *Contract) Reduces(lines []model.Line) bool {
	for i := range lines {
		if c.takesBack(&lines[i]) {
			return true
		}
	}
	return false
}

func (c *Contract) takesBack(line *model.Line) bool {
	if line.Kind != model.Item || !c.Owns(line) {
		return false
	}
	item := c.billedBy(line)
	return item != nil && forward(item, line.Quantity).Sign() < 0
}

// SameQuantities reports whether two lists of lines bill as much of each line of a quote.
func SameQuantities(a, b []model.Line) bool {
	quantities := func(lines []model.Line) map[model.ID]money.Decimal {
		found := map[model.ID]money.Decimal{}
		for i := range lines {
			if line := &lines[i]; line.Bills(model.FromQuote) || line.Bills(model.FromAdvance) {
				found[line.ID] = line.Quantity
			}
		}
		return found
	}
	return maps.EqualFunc(quantities(a), quantities(b), money.Decimal.Equal)
}

// Retyped returns the numbers of the first few items that an invoice leaves to be billed, and has an additional line for.
func (c *Contract) Retyped(lines []model.Line, own Lots) (numbers []string) {
	const most = 10
	added := map[string]bool{}
	for i := range lines {
		if line := &lines[i]; line.Additional && line.Net.Sign() > 0 {
			added[strings.ToLower(line.Label())], added[string(line.CatalogItemID)] = true, true
		}
	}
	if delete(added, ""); len(added) == 0 {
		return nil
	}
	billed := c.Lots.Plus(own)
	for item := range c.Items {
		if len(numbers) < most && (added[strings.ToLower(item.Label())] || added[string(item.CatalogItemID)]) && Left(item, billed).Sign() != 0 {
			numbers = append(numbers, item.PrintedNumber())
		}
	}
	return numbers
}
