package sheet

import (
	"maps"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/search"
)

var catalogLayout = layout{
	label: "name", core: []string{"unitPrice", "unitCost"}, arrange: arrangeCatalog, read: (*scan).readCatalog,
	fields: []field{
		{name: "code", valueType: asCode, headers: "code / =item+id =product+id =material+id =material+number / =item =product / =id", beside: aboutGoods + "number"},
		{name: "name", headers: "name / =product =item =material =service =title / description desc / =model", beside: aboutGoods + "full", holds: isWords},
		descriptionField, unitField,
		{name: "unitPrice", valueType: asNumber, headers: "price unitprice value+unit value+unitary value+sale =unitary / price+list / =rate =value =unit",
			beside: aboutGoods + "unit unitary sale money price worked"},
		costField, vatField,
		{name: "discountPercent", valueType: asPercent, headers: "discount+percent desc+percent"},
		{name: "size", valueType: asCode, headers: "size =dimension / / =measure =height"},
		{name: "material", headers: "/ / =material", holds: isWords},
		{name: "markupPercent", valueType: asPercent, headers: "markup", beside: "percent"},
		{name: "category", headers: "=category / =group =chapter", beside: aboutGoods + "name description", holds: isWords},
		{name: "type", valueType: asChoice, headers: "=type", beside: "item product", choices: []string{
			"materials material materiais produto produtos mercadoria", "services service servico servicos maoobra labour labor", "equipment equipamento equipamentos",
		}},
		{name: "supplier", headers: "=supplier", beside: "name id nif", holds: func(c cell) bool { return isWords(c) || len(c.text) == len("123456789") }},
	},
}

// arrangeCatalog settles the columns that may hold either codes or names, such as "Artigo".
func arrangeCatalog(h *header) {
	isVague := func(name string) bool { return h.ranks[name] >= tierRank && h.ranks[name] < looseRank }
	said, named, described := h.says("name"), h.column("name"), h.column("description")
	if isVague("name") && !said.has("description") && !said.has("desc") && described >= 0 {
		switch coded := mostly(sample(h.body, named), isCode); {
		case coded && !h.has("code"):
			h.assign("name", tierRank, described)
			h.assign("code", tierRank, named)
		// After "Descrição", "Material" says what a thing is made of.
		case coded, said.has("material") && described < named:
			h.assign("name", tierRank, described)
		}
	}
	if code := h.column("code"); isVague("code") && (countsRows(h.body, code) || !mostly(sample(h.body, code), isCode)) {
		h.drop("code")
	}
	// Only a supplier's discount is the firm's to take.
	h.drop("discountPercent")
	// Codes tell the sizes and materials of one thing apart by themselves.
	if h.has("code") && !slices.ContainsFunc(sample(h.body, h.column("name")), isDitto) {
		h.drop("size")
		h.drop("material")
	}
}

// isDitto reports whether a cell only says that it is as the one above.
func isDitto(c cell) bool {
	return len(c.text) <= 6 && slices.Contains([]string{`"`, "''", "”", "〃", "idem", "idem.", "ditto"}, strings.ToLower(c.text))
}

// priceList is what has been read of a price list.
type priceList struct {
	*scan
	seen occurrences
	lots lots
	// known finds the entry that has a code or, for those without, says all the same.
	known map[uint64]int
	// names counts the rows without a code by their name, and twins by their chapter and unit too.
	names, twins map[uint64]int
	// chapter is the last heading, and category the last item's.
	chapter, category string
	// gross is the note that says that prices include VAT, and unit is the one that their header names.
	gross, unit string
	// last is the row before, as it was read.
	last values
}

func (s *scan) readCatalog() error {
	if s.checkInitials(); s.problems != nil {
		return nil
	}
	list := priceList{scan: s, lots: s.findLots(), seen: occurrences{}, known: map[uint64]int{}, names: map[uint64]int{}, twins: map[uint64]int{}}
	list.gross, list.unit, list.last = s.grossNote(), s.pricedUnit(), values{}
	s.eachRow(list.readRow)
	// Codes tell items apart by themselves.
	for i := range s.entries {
		if list.names[s.entries[i].family] == 0 {
			s.entries[i].family = 0
		}
	}
	return nil
}

func (l *priceList) readRow() {
	if l.isFooter() || (len(l.current.cells) == 1 && l.current.cells[0].text == l.gross) {
		l.skipFooter()
		return
	}
	if only := l.current.cells[0]; len(l.current.cells) == 1 && l.headsItems(only) {
		l.remark(takenAsChapters)
		l.chapter = only.text
		return
	}
	item, ok := l.read()
	if !ok {
		return
	}
	l.settleWords(item)
	if l.takeDiscount(item); !l.toUnits(l.lots, item) || !l.takeVATOut(l.gross, item) {
		return
	}
	if l.chapter != "" && !l.has("category") {
		item["category"] = l.chapter
	}
	if l.isRepeat(item) {
		return
	}
	// Past this length a name is refused, and reading it whole for each row would be slow.
	name := likeness.Key(item["name"][:min(len(item["name"]), 4*maxTitle)])
	if item["code"] == "" {
		item[rowKey] = l.seen.key(item["name"], item["unit"], item["description"], item["supplier"])
		if bare := l.last["name"]; bare != item["name"] {
			item[formerKey] = l.seen.key(bare, item["unit"], item["description"], item["supplier"])
		}
		l.names[familyOf(name)]++
		twin := familyOf(strings.Join([]string{name, item["unit"], item["category"], item["supplier"]}, "\n"))
		if l.twins[twin]++; l.twins[twin] > 1 {
			l.remark(keptTwins)
		}
	}
	if item["unitPrice"] == "" && item["unitCost"] == "" {
		l.remark(unpriced)
	}
	l.keep(item, name)
	l.category = item["category"]
}

// settleWords fills in what a row leaves to the one above or to the header, and joins its material and size to its name.
func (l *priceList) settleWords(item values) {
	for _, name := range []string{"name", "description", "unit", "category", "supplier"} {
		if isDitto(cell{text: item[name]}) && l.last[name] != "" {
			item[name] = l.last[name]
		}
		l.last[name] = item[name]
	}
	for _, name := range []string{"material", "size"} {
		if sort := item[name]; item["name"] != "" && !noValue(sort) && !strings.Contains(strings.ToLower(" "+item["name"]+" "), strings.ToLower(" "+sort+" ")) {
			item["name"] += " " + sort
		}
		delete(item, name)
	}
	if item["unit"] == "" && l.unit != "" {
		item["unit"] = l.unit
	}
}

// isFooter reports whether the row is a total, or a note in place of an item.
func (l *priceList) isFooter() bool {
	code, name := l.cell("code").text, l.cell("name").text
	if (code != "" && name != "") || l.hasUnit() {
		return false
	}
	rest, isTotal := totalIn(l.current.cells...)
	isSubtotal := isTotal && (rest == search.Plain(l.category) || strings.HasPrefix(startOf(name, "s"), "sub"))
	return isSubtotal || l.isPlainTotal() || l.isPageNumber() || (code == "" && name == "" && l.hasStrayWords())
}

// headsItems reports whether a price list's lone cell is a chapter, and not an item with all else left blank.
func (l *priceList) headsItems(only cell) bool {
	switch l.fieldAt(int(only.column)) {
	case "name":
		// With only names and prices it may be an item without a price, unless the list starts with a chapter or this is in capitals.
		at, _ := slices.BinarySearchFunc(l.body, l.current.number+1, byNumber)
		if l.has("code") || l.has("unit") || at == len(l.body) || len(l.body[at].cells) == 1 {
			return l.has("code") || l.has("unit")
		}
		next := l.body[at].at(int(only.column)).text
		return len(l.body[0].cells) == 1 || (only.text == strings.ToUpper(only.text) && next != strings.ToUpper(next))
	case "code":
		return strings.Contains(only.text, " ") || !hasDigit(only.text)
	}
	return only.kind == textCell && only.column == 0
}

// isRepeat leaves out a row that an earlier one says already, and refuses one that gives its code other values.
func (l *priceList) isRepeat(item values) bool {
	identity := familyOf(item["supplier"] + "\n" + strings.ToLower(item["code"]))
	if item["code"] == "" {
		// What tells two rows apart may be in a column that is not read.
		identity = familyOf(l.chapter)
		for _, c := range l.current.cells {
			identity = 31*identity + familyOf(c.text) + uint64(c.column)
		}
	}
	at, again := l.known[identity]
	if !again {
		l.known[identity] = len(l.entries)
		return false
	}
	first := l.entries[at].values()
	delete(first, rowKey)
	delete(first, formerKey)
	switch {
	case maps.Equal(first, item):
		l.remark(skippedRepeats)
	case item["code"] != "":
		l.problem("code", msgCodeTwice.With(excerpt(item["code"]), l.entries[at].row))
	default:
		return false
	}
	return true
}
