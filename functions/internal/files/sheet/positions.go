package sheet

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

const (
	maxTitle   = 500
	maxRef     = 40
	maxLevel   = 4
	maxChapter = 120
	// undecided is the kind of a line without quantity, until outline has seen what follows it.
	undecided = ""
	item      = string(model.Item)
	section   = string(model.Section)
	text      = string(model.Text)
)

const aboutMeasures = "dimension measure unit "

var positionsLayout = layout{
	label: "title", core: []string{"quantity"}, arrange: arrangeBill, read: (*scan).readPositions,
	fields: []field{
		{name: "ref", valueType: asCode, headers: "=item / =number / code / =id", beside: "item number code id line", holds: isRef},
		{name: "title", headers: "name =title / description desc / =item =service =product =material =task", beside: aboutGoods + "full name description", holds: isWords},
		descriptionField, unitField,
		{name: "quantity", valueType: asNumber, headers: "quantity+total measure+total / quantity / =measure =unit", beside: "measure item project"},
		{name: "unitPrice", valueType: asNumber, headers: "price+unit+total price+unitary+total value+unit+total value+unitary+total unitprice price+unit price+unitary value+unit value+unitary amount+unitary =unitary rate / price",
			beside: "item unit unitary sale money price customer"},
		costField, vatField,
		{name: "discountPercent", valueType: asPercent, headers: "=discount / / =desc", beside: "percent"},
		{name: "lineTotal", valueType: asFigure, headers: "=amount / =total", beside: "total amount price value money line", holds: isAmount},
		{name: "exemptionCode", headers: "=exemption", beside: "code vat"},
		{name: "mode", valueType: asChoice, headers: "=mode", choices: []string{"normal", "optional opcional", "alternative alternativa"}},
		{name: "kind", valueType: asChoice, headers: "=type+line =kind", choices: []string{"item artigo", "section capitulo chapter", "text texto", "total"}},
		{name: "level", valueType: asNumber, headers: "=level", holds: func(c cell) bool { return len(c.text) == 1 && hasDigit(c.text) }},
		{name: "count", valueType: asNumber, headers: "=count / / / =number =unit", beside: aboutMeasures + "number quantity", holds: isFigure},
		{name: "length", valueType: asNumber, headers: "length", beside: aboutMeasures, holds: isFigure},
		{name: "width", valueType: asNumber, headers: "width", beside: aboutMeasures, holds: isFigure},
		{name: "height", valueType: asNumber, headers: "height", beside: aboutMeasures, holds: isFigure},
		{name: "partial", valueType: asNumber, headers: "=partial", beside: "quantity measure", holds: isFigure},
	},
}

// isRef allows a chapter's whole title too, which a merged row has in this column.
func isRef(c cell) bool {
	return isCode(c) || len(c.text) <= 6 || (len(c.text) <= 16 && hasDigit(c.text)) || numberedTitle().MatchString(c.text)
}

// arrangeBill finds the quantity among the columns of a take-off, where "Totais" follows "Parciais".
func arrangeBill(h *header) {
	defer checkAmounts(h)
	if h.has("ref") && h.has("title") && !h.has("count") && h.column("ref") > h.column("title") && h.says("ref").has("number") && h.has("length") {
		h.assign("count", tierRank, h.column("ref"))
	}
	// A level means nothing without the kind of line, and may well be a storey.
	if !h.has("kind") {
		h.drop("level")
	}
	price := max(h.column("unitPrice"), h.column("unitCost"))
	if price >= 0 && h.column("partial") > price && !h.says("partial").has("quantity") {
		h.drop("partial")
	}
	last := max(h.column("length"), h.column("width"), h.column("height"), h.column("partial"))
	if last < 0 {
		h.drop("count")
		return
	}
	at, _ := h.titles.find(last + 1)
	if at == len(h.titles.cells) || h.column("quantity") > last || h.ranks["quantity"] == chosenRank {
		return
	}
	next := h.titles.cells[at]
	isTotal := slices.Equal(meaningOf(next.text).concepts, []string{"total"}) && int(next.column) != price
	if counted := h.column("quantity"); isTotal && (counted < 0 || (h.has("partial") && (price < 0 || price > last))) {
		h.assign("quantity", tierRank, int(next.column))
		if counted >= 0 && !h.has("count") {
			h.assign("count", tierRank, counted)
		}
	}
}

// bill is what has been read of a bill of quantities.
type bill struct {
	*scan
	lines []*billLine
	lots  lots
	// totals are the amounts in its footers.
	totals []money.Decimal
}

type billLine struct {
	row int
	values
	takeoff
	// written is the price as the file has it. A heading's is a sum, and for no lot.
	written money.Decimal
	// amount is what the file says that the line comes to.
	amount money.Decimal
	// detailed says that it has an article's details in columns that are not read, which a chapter's row lacks.
	detailed bool
}

func (s *scan) readPositions() error {
	if !s.has("quantity") && !s.has("partial") && !s.options.EmptyQuantity.IsSet() {
		// As an error of the header's row, it comes with the columns to choose from.
		s.problem("quantity", msgNoQuantityColumn)
		return nil
	}
	b := &bill{scan: s, lots: s.findLots()}
	s.eachRow(b.readRow)
	if err := b.checkLength(); err != nil {
		return err
	}
	b.priceByAmounts()
	// A bill to be priced often has 0,00 in every row, which must not replace the firm's prices.
	priced := slices.ContainsFunc(b.lines, func(line *billLine) bool { return decimal(line.values["unitPrice"]).Sign() != 0 })
	for _, line := range b.lines {
		if !priced {
			delete(line.values, "unitPrice")
		}
		b.settleKind(line)
	}
	b.unpriceHeadings()
	b.checkTotal()
	for _, line := range b.lines {
		if line.values["kind"] == item {
			b.settleItem(line)
		}
	}
	b.outline()
	b.dropSpareRates()
	b.keepLines()
	return nil
}

func (b *bill) checkLength() error {
	if len(b.lines) > model.MaxPositions {
		return fault.New(fault.TooLarge, msgTooManyPositions.With(len(b.lines), model.MaxPositions))
	}
	return nil
}

// decimal reads a value that has been read before. An empty one is absent.
func decimal(value string) money.Decimal {
	number, _ := money.Parse(value)
	return number
}

func (b *bill) readRow() {
	if b.cell("quantity").inherited {
		// The row continues the item above, whose quantity must count once.
		if b.current = b.current.own(); len(b.current.cells) == 0 {
			return
		}
	}
	unit := b.settleQuantityCell()
	kind, _ := b.finder.field("kind").choose(b.cell("kind").text)
	_, titledTotal := totalIn(b.cell("title"))
	if kind == "total" || (kind == undecided && !b.totalsArticle() && b.isFooter()) {
		if _, isTotal := totalIn(b.current.cells...); isTotal && b.amountOfRow().Sign() != 0 {
			b.totals = append(b.totals, b.amountOfRow())
		}
		b.skipFooter()
		return
	}
	read, ok := b.read()
	line := &billLine{row: b.current.number, values: read, written: decimal(read["unitPrice"]), amount: b.amountOfRow(), detailed: b.hasUnreadDetails()}
	if !ok || !b.toUnits(b.lots, read) {
		return
	}
	if unit != "" {
		read["unit"] = cmp.Or(read["unit"], unit)
	}
	if kind == undecided && b.continueArticle(line, titledTotal) {
		return
	}
	if kind == undecided && titledTotal && read["quantity"] != "" && !hasDigit(read["ref"]) {
		// It may sum the rows above, or be the only place where their quantity is given.
		b.problem("quantity", msgMeasuredTotal)
		return
	}
	settleTexts(read)
	line.add(line)
	b.lines = append(b.lines, line)
}

var quantityWithUnit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(-?\d[\d., ]*?) ?(\pL.{0,15})$`) })

// settleQuantityCell leaves a number in the current row's quantity, where it says "70 m" or "rate only", and returns the unit that it took out.
func (b *bill) settleQuantityCell() (unit string) {
	at, filled := b.current.find(b.column("quantity"))
	if !filled || isFigure(b.current.cells[at]) {
		return ""
	}
	said := b.current.cells[at].text
	if slices.Contains([]string{"ro", "qro", "rateonly", "pm", "paramemoria", "anulado", "eliminado", "cancelled", "deleted"}, choiceKey(excerpt(said))) {
		said = "0"
		b.remark(rateOnly)
	} else if parts := quantityWithUnit().FindStringSubmatch(said); parts != nil && model.IsUnit(parts[2]) && model.UnitsAgree(parts[2], b.cell("unit").text) {
		said, unit = parts[1], parts[2]
	}
	b.current.cells = slices.Clone(b.current.cells)
	b.current.cells[at].text = said
	return unit
}

// isFooter reports whether the row is a total, or something added to one.
func (b *bill) isFooter() bool {
	measured, title := isFigure(b.cell("quantity")), b.cell("title")
	named := title.text != "" || b.cell("description").text != ""
	_, saysTotal := totalIn(b.current.cells...)
	switch {
	case !named && !hasDigit(b.cell("ref").text) && !measured && b.hasStrayWords(), b.isPageNumber():
		return true
	case b.hasUnit():
		return !named && !measured && b.cell("ref").text == ""
	case saysTotal && named && isCode(b.cell("ref")) && hasDigit(b.cell("ref").text) && !b.isPlainTotal():
		// "3 Total remodelação" is a chapter.
		return false
	case saysTotal:
		return !measured || b.isPlainTotal()
	}
	// "Desconto" or "Transporte" with a quantity is a line of the bill. Beside "IVA" that number is a rate.
	isLine := measured && !meaningOf(title.text).is("vat")
	return !isLine && !hasDigit(b.cell("ref").text) && b.current.hasData() && slices.ContainsFunc(b.current.cells, isClosing)
}

// own drops the cells that a row has only from merged cells above.
func (r row) own() row {
	own := row{number: r.number}
	for _, c := range r.cells {
		if !c.inherited {
			own.cells = append(own.cells, c)
		}
	}
	return own
}

var numberedTitle = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?s)((?i:cap(?:[ií]tulo|\.)?|chapter) ?(?:\d+|[IVX]+)|\d+(?:\.\d+)*|[IVX]+|[A-Z])[-–—.:) ]+(\pL.*)$`)
})

func settleTexts(line values) {
	// A chapter that is merged across the table has its number and its name in the first column.
	if ref := line["ref"]; line["title"] == "" && line["description"] == "" && line["quantity"] == "" && (len(ref) > maxRef || !isNumbering(ref)) {
		delete(line, "ref")
		line["title"] = ref
		if parts := numberedTitle().FindStringSubmatch(ref); parts != nil {
			line["ref"], line["title"] = parts[1], parts[2]
		}
	}
	if utf8.RuneCountInString(line["title"]) > maxTitle {
		line["description"] = strings.TrimSpace(line["title"] + "\n" + line["description"])
		delete(line, "title")
	}
}

func isNumbering(ref string) bool { return len(ref) <= 3 || strings.Trim(ref, digits+". ") == "" }

func (b *bill) settleKind(line *billLine) {
	b.settleQuantity(line)
	if line.values["kind"] != undecided {
		return
	}
	if line.values["quantity"] != "" || line.values["unit"] != "" || decimal(line.values["unitPrice"]).Sign() != 0 {
		line.values["kind"] = item
	}
	// A formula that was filled down leaves zeros beside headings.
	if line.values["kind"] != item || (line.values["quantity"] == "0" && line.values["unit"] == "" && b.has("unit") && decimal(line.values["unitPrice"]).Sign() == 0) {
		for _, name := range []string{"kind", "quantity", "unitPrice", "unitCost"} {
			delete(line.values, name)
		}
	}
}

func (b *bill) settleItem(line *billLine) {
	read := line.values
	if read["title"] == "" && read["description"] == "" && read["ref"] == "" {
		b.problemAt(line.row, "title", msgNameless)
	}
	if read["quantity"] == "" {
		if !b.options.EmptyQuantity.IsSet() {
			b.problemAt(line.row, "quantity", msgEmptyQuantity)
		}
		b.remarkAt(line.row, filledQuantities, "")
		read["quantity"] = b.options.EmptyQuantity.String()
	}
	switch price := decimal(read["unitPrice"]); {
	case !price.IsSet():
		b.remarkAt(line.row, unpriced, "")
	case !price.Mul(decimal(read["quantity"])).InRange():
		b.problemAt(line.row, "unitPrice", msgHugeLine)
	case price.Sign() < 0:
		// A document deducts by a negative quantity, never by a negative price.
		read["unitPrice"], read["quantity"] = price.Abs().String(), money.Int(0).Sub(decimal(read["quantity"])).String()
		delete(read, "measurements")
		b.remarkAt(line.row, takenAsDeduction, "")
	}
}

// dropSpareRates clears a VAT rate that was filled down over headings too. Where
// an item has none, a heading's may be meant for it, and stays to be refused.
func (b *bill) dropSpareRates() {
	if slices.ContainsFunc(b.lines, func(line *billLine) bool { return line.values["kind"] == item && line.values["vatRate"] == "" }) {
		return
	}
	for _, line := range b.lines {
		if line.values["kind"] != item {
			delete(line.values, "vatRate")
		}
	}
}

// keepLines gives each line what finds it in a draft again: its key in this very bill, its place, and the line before it.
func (b *bill) keepLines() {
	whole, outline := sha256.New(), make([]model.Position, len(b.lines))
	for i, line := range b.lines {
		whole.Write(codec.Encode(line.values))
		outline[i] = model.Position{Kind: model.PositionKind(line.values["kind"]), Ref: line.values["ref"], Title: line.values["title"], Description: line.values["description"]}
	}
	name, places := hex.EncodeToString(whole.Sum(nil)[:12]), imports.Places(outline)
	for i, line := range b.lines {
		line.values[rowKey], line.values["place"] = name+"-"+strconv.Itoa(i), string(codec.Encode(places[i]))
		if i > 0 {
			line.values["after"] = string(codec.Encode(imports.Anchor{Place: places[i-1], RowKey: b.lines[i-1].values[rowKey]}))
		}
		b.current.number = line.row
		b.keep(line.values, "")
	}
}
