package pdf

import (
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// The two sides of the letterhead, the parties and the totals.
var (
	leftSide  = column{textWidth.left, 108}
	rightSide = column{118, textWidth.right}
)

// opening is all that comes before the positions.
func (p printer) opening() []block {
	blocks := []block{
		{strips: stack(p.letterhead(), space(4), fullWidth.rule(0.6, navy), space(5))},
		{strips: spaced(p.addressees(), 6)},
		{strips: spaced(stack(textWidth.prose(style{13, true, navy}, p.doc.Title), textWidth.prose(style{10.5, true, ink}, p.subject())), 2.5)},
	}
	return append(blocks, block{strips: spaced(textWidth.prose(body, p.doc.Intro), 4)})
}

// spaced adds space after lines, if there are any.
func spaced(lines strips, after float64) strips {
	if len(lines) == 0 {
		return nil
	}
	return stack(lines, space(after))
}

func (p printer) letterhead() strips {
	firm := p.parties.Firm
	about := joined("\n",
		strings.Join(firm.Address.Lines(), ", "),
		joined(" · ", firm.Phone, string(firm.Email)),
		joined(" · ", p.ifAny(msgNIF, string(firm.NIF)), p.ifAny(msgLicence, firm.Licence)))
	facts := column{rightSide.right - 46, rightSide.right}
	var dates strips
	for _, date := range []struct {
		label i18n.Text
		day   model.Date
	}{{msgIssued, p.doc.IssueDate}, {msgValidUntil, p.doc.ValidUntil}, {msgDue, p.doc.DueDate}} {
		if date.day != "" {
			dates = stack(dates, beside(facts.prose(body.in(grey), p.say(date.label)), facts.figure(body, date.day.Format(p.language))))
		}
	}
	identity := stack(rightSide.figure(style{10, true, ink}, p.doc.Reference), rightSide.figure(style{10, true, signal}, p.stamp()))
	return stack(
		beside(leftSide.prose(style{15, true, navy}, firm.Name), rightSide.figure(style{19, false, navy}, p.kind())),
		space(1),
		beside(leftSide.prose(detail, about), stack(identity, dates)))
}

// ifAny words a value that may be absent.
func (p printer) ifAny(phrase i18n.Phrase, value string) string {
	if value == "" {
		return ""
	}
	return p.say(phrase.With(value))
}

// addressees has the customer on the right, where an envelope's window is.
func (p printer) addressees() strips {
	card := func(side column, label i18n.Text, name string, lines ...string) strips {
		if name == "" {
			return nil
		}
		return stack(side.prose(caption, p.say(label)), side.prose(style{10.5, true, ink}, name), side.prose(body, joined("\n", lines...)))
	}
	customer := p.parties.Customer
	return beside(
		card(leftSide, msgSite, p.parties.Project, p.parties.Site.Lines()...),
		card(rightSide, msgCustomer, customer.Name, append(customer.Address.Lines(), p.ifAny(msgNIF, string(customer.NIF)))...))
}

// masthead opens every page after the first.
func (p printer) masthead() strips {
	firm, about := style{9, true, navy}, p.doc.Title
	if p.isAuto() {
		// The signatures may be on a page of their own.
		about = p.subject()
	}
	return stack(
		beside(leftSide.prose(firm, firm.clip(p.parties.Firm.Name, leftSide.width())), rightSide.figure(body.in(navy), p.name())),
		beside(leftSide.prose(detail, detail.clip(about, leftSide.width())), rightSide.figure(strong.in(signal), p.stamp())),
		space(4))
}

func (p printer) footer(page, pages int) strips {
	return stack(
		space(4), fullWidth.rule(0.2, hair), space(1.5),
		textWidth.prose(style{7, false, grey}, oneLine(p.parties.Firm.Footer)),
		beside(textWidth.prose(style{8, true, ink}, p.say(msgNotice)), textWidth.figure(detail, p.say(msgPage.With(page, pages)))))
}
