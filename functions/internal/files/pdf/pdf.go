// Package pdf prints a document or an extra for the customer. It lays the whole
// document out as strips, breaks those into pages, and only then draws.
//
// Nothing here reads a cost, a margin or an internal note.
package pdf

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/typeface"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// ContentType is a PDF's media type.
const ContentType = "application/pdf"

const (
	bottomMargin = 10.0
	// maxBreaks bounds the pages, and so the memory: a line break takes two bytes to store and a whole line to print.
	maxBreaks = 70_000
)

// Render writes a document as a PDF, in the language of its parties or else the given one. The same print gives the same bytes.
func Render(w io.Writer, sheet model.Print, language i18n.Language) error {
	if breaksIn(sheet.Document.Lines) > maxBreaks {
		return fault.New(fault.TooLarge, msgTooLong.With(maxBreaks))
	}
	language = cmp.Or(sheet.Parties.Language, language)
	p := printer{sheet.Document, sheet.Parties, language, sheet.Void, sheet.Source, sheet.Statement}
	footerTop := pageHeight - bottomMargin - p.footer(1, 1).height()
	logo, err := newEmblem(sheet.Logo)
	if err != nil {
		return err
	}
	pages := paginate(slices.Concat(logo.room(), p.opening(), newTable(p).blocks(), p.ending()), p.masthead(), footerTop-margin)

	c := newCanvas()
	c.SetTitle(typeface.Printable(joined(" · ", p.name(), p.doc.Title)), true)
	c.SetAuthor(typeface.Printable(p.parties.Firm.Name), true)
	c.SetCreator("Aedifica", false)
	c.SetLang(string(language))
	c.SetCreationDate(p.made())
	c.SetModificationDate(p.made())
	for i, page := range pages {
		if c.AddPage(); i == 0 {
			logo.draw(c)
		}
		c.draw(page, margin)
		c.draw(p.footer(i+1, len(pages)), footerTop)
	}
	return c.Output(w)
}

func breaksIn(lines []model.Line) (breaks int) {
	for i := range lines {
		line := &lines[i]
		breaks += strings.Count(typeface.Printable(line.Title+line.Description), "\n")
		for _, m := range line.Measurements {
			breaks += 1 + strings.Count(typeface.Printable(m.Label), "\n")
		}
	}
	return breaks
}

// FileName names a document's PDF. It holds only letters, digits and hyphens, so it is safe in a header.
func FileName(doc *model.Document) string {
	if doc.Type == model.ExtraPaper {
		return fmt.Sprintf("trabalho-a-mais-%s-v%d.pdf", doc.ID, doc.Version)
	}
	// The reference of a document that was issued elsewhere is another program's text.
	words := strings.FieldsFunc(doc.Reference, func(r rune) bool { return r > unicode.MaxASCII || (!unicode.IsLetter(r) && !unicode.IsDigit(r)) })
	return cmp.Or(strings.Join(words, "-"), fmt.Sprintf("rascunho-%s-v%d", doc.ID, doc.Version)) + ".pdf"
}

// printer words one document in one language.
type printer struct {
	doc       *model.Document
	parties   model.Parties
	language  i18n.Language
	void      model.DocumentStatus
	source    string
	statement *model.Statement
}

// made is the file's date, which no step after finalizing may move.
func (p printer) made() time.Time {
	if p.doc.Status == model.Draft {
		return p.doc.UpdatedAt
	}
	return cmp.Or(p.doc.FinalizedAt, p.doc.IssueDate.Time())
}

func (p printer) say(text i18n.Text) string { return text.In(p.language) }

func (p printer) number(number fmt.Stringer) string { return money.Format(number, p.language) }

func (p printer) euros(amount money.Amount) string { return amount.Euros(p.language) }

func (p printer) percent(rate money.Decimal) string { return p.number(rate) + "%" }

var kinds = map[model.DocumentType]*i18n.Phrase{model.Quote: &msgQuote, model.Invoice: &msgInvoice, model.CreditNote: &msgCreditNote, model.ExtraPaper: &msgExtra}

func (p printer) kind() string { return p.say(kinds[p.doc.Type]) }

func (p printer) name() string { return joined(" ", p.kind(), p.doc.Reference) }

// stamp is what every page says of a document that does not stand.
func (p printer) stamp() string {
	var stamps []string
	if p.doc.Status == model.Draft {
		stamps = append(stamps, p.say(msgDraft))
	}
	if void := cmp.Or(p.void, p.doc.Status); void == model.Cancelled {
		stamps = append(stamps, p.say(msgCancelled))
	} else if void == model.Superseded {
		stamps = append(stamps, p.say(msgSuperseded))
	}
	return strings.Join(stamps, " · ")
}
