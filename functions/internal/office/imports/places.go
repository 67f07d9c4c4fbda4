package imports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// Place is where a line stands in a bill, in terms that outlive a revision.
type Place struct {
	// Name is its article number. A line without one, or a part such as a), is named by its text.
	Name string `json:"name"`
	// Under names the article or section above it, unless its number says that by itself, as 2.1 does.
	Under string `json:"under,omitzero"`
	// Nth counts the lines before it that have the same.
	Nth int `json:"nth,omitzero"`
}

// Anchor is the line that a row follows.
type Anchor struct {
	Place
	RowKey string `json:"rowKey"`
}

// ArticleNumber returns a number as a path: "1.2." is "1.2", and chapters "1.0" and "Cap. 1" are "1".
func ArticleNumber(ref string) string {
	var parts []string
	for _, word := range search.Words(ref) {
		if !slices.Contains([]string{"cap", "capitulo", "chapter", "art"}, word) {
			parts = append(parts, strings.TrimLeft(word, "0"))
		}
	}
	return strings.TrimRight(strings.Join(parts, "."), ".")
}

// byText starts the name of a line that has no number.
const byText = "~"

func (p Place) numbered() bool { return !strings.HasPrefix(p.Name, byText) }

// path is what the lines below this one are Under.
func (p Place) path() string { return strings.TrimPrefix(p.Under+"/"+p.Name, "/") }

// Places returns the place of each line of a bill.
func Places(lines []model.Position) []Place {
	var (
		places           = make([]Place, len(lines))
		seen             = map[Place]int{}
		section, article string
	)
	for i := range lines {
		line, place := &lines[i], Place{}
		isItem := cmp.Or(line.Kind, model.Item) == model.Item
		switch number := ArticleNumber(line.Ref); {
		case !strings.ContainsAny(line.Ref, "0123456789"):
			place.Name = byText + codec.Hash(number + "\n" + likeness.Key(line.Label()))[:12]
			if line.Kind != model.Section {
				place.Under = article
			}
		case isItem && !strings.Contains(number, "."):
			// Plain numbers may start again in each chapter.
			place.Name, place.Under = number, section
		default:
			place.Name = number
		}
		if line.Kind == model.Section {
			section = place.Name
		}
		if line.Kind == model.Section || place.numbered() {
			article = place.path()
		}
		places[i] = place
		places[i].Nth = seen[place]
		seen[place]++
	}
	return places
}

// pairing says which of a draft's lines each row is.
type pairing struct {
	lines  []*model.Line
	places map[*model.Line]Place
	byID   map[model.ID]*model.Line
	// anchor is the index of the last line that earlier calls for this file have dealt with, or -1.
	anchor int
	taken  map[*model.Line]bool

	// By row: its line, whether that is to stay as it is, and else the other article that has its number.
	paired  []*model.Line
	kept    []bool
	clashes []*model.Line
	// strays are the parts that come without their article, and that the draft gives no one place.
	strays []bool
}

func pairLines(stored []model.Line, rows []*positionRow, rename bool) *pairing {
	p := &pairing{
		places: map[*model.Line]Place{}, byID: map[model.ID]*model.Line{}, anchor: -1, taken: map[*model.Line]bool{},
		paired: make([]*model.Line, len(rows)), kept: make([]bool, len(rows)), clashes: make([]*model.Line, len(rows)),
		strays: make([]bool, len(rows)),
	}
	byPlace := map[Place]*model.Line{}
	for i, place := range Places(model.Positions(stored)) {
		line := &stored[i]
		p.lines, p.places[line], p.byID[line.ID], byPlace[place] = append(p.lines, line), place, line, line
	}
	if len(rows) > 0 && rows[0] != nil && rows[0].After != nil {
		p.anchor = slices.Index(p.lines, cmp.Or(p.byID[lineID(rows[0].After.RowKey)], byPlace[rows[0].After.Place]))
	}
	places := placesOf(rows)
	each := func(find func(i int, row *positionRow) *model.Line) {
		for i, row := range rows {
			if row == nil || p.paired[i] != nil || p.strays[i] {
				continue
			}
			if line := find(i, row); line != nil && !p.taken[line] {
				p.paired[i], p.taken[line] = line, true
			}
		}
	}
	each(func(i int, row *positionRow) *model.Line {
		line := p.byID[lineID(row.given())]
		// It is this very row's line, so another name is the firm's own wording.
		p.kept[i] = line != nil && (row.ImportKey != "" || !sameLine(&row.Position, line))
		return line
	})
	p.pairLoneParts(rows, places)
	// Without numbers or chapters, only the rest of the file tells a bill that comes again from another with a line like it.
	known := 0
	for i := range rows {
		if p.paired[i] != nil || byPlace[places[i]] != nil {
			known++
		}
	}
	each(func(i int, row *positionRow) *model.Line {
		place, line := places[i], byPlace[places[i]]
		switch {
		case line == nil || !sameLine(&row.Position, line) || !row.mayUpdate(place):
			return nil
		case !place.numbered() && place.Under == "" && 2*known <= len(rows) && !row.Quantity.Equal(line.Quantity):
			return nil
		}
		return line
	})
	p.pairMoved(rows, places, each)
	if rename {
		// In a bill that was numbered anew, a line and its price follow the title.
		byTitle := map[string][]*model.Line{}
		for _, line := range p.lines[p.anchor+1:] {
			byTitle[likeness.Key(line.Label())] = append(byTitle[likeness.Key(line.Label())], line)
		}
		each(func(i int, row *positionRow) *model.Line {
			for _, line := range byTitle[likeness.Key(row.Label())] {
				if row.Place != nil && places[i].numbered() && p.places[line].numbered() && !p.taken[line] && sameLine(&row.Position, line) {
					return line
				}
			}
			return nil
		})
	}
	each(func(i int, row *positionRow) *model.Line {
		line := byPlace[places[i]]
		if row.Place == nil || !places[i].numbered() || line == nil || p.taken[line] {
			return nil
		}
		if !rename {
			p.clashes[i] = line
			return nil
		}
		return line
	})
	return p
}

// isPart reports whether a line is an item such as a), which means nothing without its article.
func isPart(line *model.Position) bool {
	lettered := line.Ref == strings.ToLower(line.Ref) || strings.HasSuffix(line.Ref, ")")
	return cmp.Or(line.Kind, model.Item) == model.Item && lettered && ArticleNumber(line.Ref) != "" && !strings.ContainsAny(line.Ref, "0123456789")
}

// pairLoneParts deals with the parts that a file starts with. Each is the one line of the draft that says the same.
// With several it could be any, and with none it would become part of whatever article is last.
func (p *pairing) pairLoneParts(rows []*positionRow, places []Place) {
	hasArticles := slices.ContainsFunc(p.lines, func(line *model.Line) bool { return p.places[line].numbered() || line.Kind == model.Section })
	for i, row := range rows {
		if row == nil || row.Place == nil || rows[0].After != nil || !isPart(&row.Position) {
			return
		}
		if p.paired[i] != nil {
			continue
		}
		alike := slices.DeleteFunc(slices.Clone(p.lines), func(line *model.Line) bool {
			return p.taken[line] || p.places[line].Name != places[i].Name || !sameLine(&row.Position, line)
		})
		// A bill that itself starts with parts has them in this very place.
		if at := slices.IndexFunc(alike, func(line *model.Line) bool { return p.places[line] == places[i] }); at >= 0 {
			alike = alike[at : at+1]
		}
		if len(alike) == 1 {
			p.paired[i], p.taken[alike[0]] = alike[0], true
		} else {
			p.strays[i] = hasArticles
		}
	}
}

// linesNamed is how many of the lines that a file lacks are named.
const linesNamed = 10

// coverage returns the indexes of the lines that the rows are, and names those that neither they nor other calls' rows are.
func (p *pairing) coverage(elsewhere []int) (paired []int, lacking []string) {
	slices.Sort(elsewhere)
	for i, line := range p.lines {
		if p.taken[line] {
			paired = append(paired, i)
		} else if _, found := slices.BinarySearch(elsewhere, i); !found && len(lacking) < linesNamed {
			lacking = append(lacking, strings.TrimSpace(line.Ref+" "+Excerpt(line.Label(), nameBytes/2)))
		}
	}
	return paired, lacking
}

// mayUpdate keeps a caller's own rows from being taken for other lines, unless they have those lines' numbers.
func (row *positionRow) mayUpdate(place Place) bool {
	return row.Place != nil || (place.numbered() && row.ImportKey == "" && row.ID == "" && row.CatalogItemID == "")
}

func placesOf(rows []*positionRow) []Place {
	given := make([]model.Position, len(rows))
	for i, row := range rows {
		if row != nil {
			given[i] = row.Position
		}
	}
	places := Places(given)
	for i, row := range rows {
		if row != nil && row.Place != nil {
			places[i] = *row.Place
		}
	}
	return places
}

func sameLine(row *model.Position, line *model.Line) bool {
	return model.UnitsAgree(row.Unit, line.Unit) && (row.Label() == "" || line.Label() == "" || likeness.SameWork(row.Label(), line.Label()))
}

// pairMoved finds the lines that the draft has under another heading, as it does after part of the bill came alone.
func (p *pairing) pairMoved(rows []*positionRow, places []Place, each func(func(int, *positionRow) *model.Line)) {
	byName, parts := map[string][]*model.Line{}, map[Place][]*model.Line{}
	for _, line := range p.lines[p.anchor+1:] {
		place := p.places[line]
		if byName[place.Name] = append(byName[place.Name], line); !place.numbered() && line.Ref != "" {
			part := Place{Name: ArticleNumber(line.Ref), Under: place.Under}
			worded := Place{Name: byText + likeness.Key(line.Label()), Under: place.Under}
			parts[part], parts[worded] = append(parts[part], line), append(parts[worded], line)
		}
	}
	// The file says all that is under its own headings.
	covered := map[string]bool{"": true}
	for _, place := range places {
		covered[place.path()] = true
	}
	sameNumbering := numbersAgree(rows, places, byName)
	each(func(i int, row *positionRow) *model.Line {
		if row.Place == nil {
			return nil
		}
		relettered := parts[Place{Name: byText + likeness.Key(row.Label()), Under: places[i].Under}]
		for _, line := range slices.Concat(byName[places[i].Name], relettered, parts[Place{Name: ArticleNumber(row.Ref), Under: places[i].Under}]) {
			under := p.places[line].Under
			switch {
			case p.taken[line] || !sameLine(&row.Position, line):
			case places[i].numbered():
				if likeness.Agree(under, places[i].Under) || sameNumbering {
					return line
				}
			case row.Ref != "" && under == places[i].Under, (covered[under] || places[i].Under == "") && row.Quantity.Equal(line.Quantity):
				return line
			case under == "" && isPart(&line.Position):
				// It came alone, and has waited for its article.
				return line
			}
		}
		return nil
	})
}

// numbersAgree reports whether the rows and the draft number their articles alike, once each, so that a number holds under a renamed chapter.
func numbersAgree(rows []*positionRow, places []Place, byName map[string][]*model.Line) bool {
	const enough = 3
	agreeing, seen := 0, map[string]bool{}
	for i, row := range rows {
		if row == nil || !places[i].numbered() {
			continue
		}
		lines := byName[places[i].Name]
		if seen[places[i].Name] || len(lines) > 1 || (len(lines) == 1 && !sameLine(&row.Position, lines[0])) {
			return false
		}
		seen[places[i].Name], agreeing = true, agreeing+len(lines)
	}
	return agreeing >= enough
}

// lineOrder puts a file's lines in the file's order, among the lines that it lacks.
type lineOrder struct {
	lines []*model.Line
	taken map[*model.Line]bool
	// next is where the file's next line belongs, once that is known.
	next int
}

func (p *pairing) newOrder() *lineOrder {
	order := &lineOrder{lines: slices.Clone(p.lines), taken: p.taken, next: p.anchor + 1}
	if p.anchor < 0 {
		// New lines at the file's start go before the first one that the draft has, or else at the end.
		if order.next = slices.IndexFunc(p.lines, func(line *model.Line) bool { return p.taken[line] }); order.next < 0 {
			order.next = len(p.lines)
		}
	}
	return order
}

// follow moves a stored line, if it stands before the file's last one.
func (o *lineOrder) follow(line *model.Line) (moved bool) {
	at := slices.Index(o.lines, line)
	if at >= o.next {
		o.next = at + 1
		return false
	}
	o.lines, o.next = slices.Delete(o.lines, at, at+1), o.next-1
	o.insert(line, true)
	return true
}

// insert puts a line after the file's last one, or at the end.
func (o *lineOrder) insert(line *model.Line, inOrder bool) {
	if !inOrder {
		o.next = len(o.lines)
	}
	// A new chapter does not take over the lines that the firm added to the one before.
	for line.Kind == model.Section && o.next < len(o.lines) && !o.taken[o.lines[o.next]] && o.lines[o.next].Kind != model.Section {
		o.next++
	}
	o.lines, o.next = slices.Insert(o.lines, o.next, line), o.next+1
}

func (o *lineOrder) result() []model.Line {
	lines := make([]model.Line, len(o.lines))
	for i, line := range o.lines {
		lines[i] = *line
	}
	return lines
}
