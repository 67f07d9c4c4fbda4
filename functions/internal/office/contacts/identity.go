package contacts

import (
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Relation is what two descriptions of a contact are to each other.
type Relation int

// The relations.
const (
	Strangers Relation = iota
	// Lookalikes share a name or an e-mail, and something else tells them apart.
	Lookalikes
	// Clashes share what identifies a contact, and yet cannot be one.
	Clashes
	// Namesakes share a name, and nothing says more.
	Namesakes
	// Same share a NIF, an e-mail or a phone, and their names agree.
	Same
)

// finalConsumer is the NIF that invoices carry for a customer who gave none.
const finalConsumer = "999999990"

func nifOf(party model.Party) string {
	if nif := party.NIF.Bare(); nif != finalConsumer {
		return nif
	}
	return ""
}

// SameNIF reports whether both have one tax number.
func SameNIF(a, b model.Party) bool { return nifOf(a) != "" && nifOf(a) == nifOf(b) }

// Unnamed reports whether a contact has no name but its e-mail or its phone.
func Unnamed(party model.Party) bool {
	return party.Name == "" || party.Name == string(party.Email) || party.Name == party.Phone
}

// Compare says whether two descriptions are of one contact.
func Compare(a, b model.Party) Relation {
	var (
		alike     = Unnamed(a) || Unnamed(b) || likeness.SameParty(a.Name, b.Name)
		sameName  = likeness.Party(a.Name) == likeness.Party(b.Name)
		sameEmail = a.Email != "" && strings.EqualFold(string(a.Email), string(b.Email))
		phones    = phoneKeys(b.Phone)
		samePhone = slices.ContainsFunc(phoneKeys(a.Phone), func(key string) bool { return slices.Contains(phones, key) })
		twoNIFs   = !likeness.Agree(nifOf(a), nifOf(b))
	)
	switch {
	case SameNIF(a, b):
		return record.Choose(alike || likeness.Related(a.Name, b.Name), Same, Clashes)
	case twoNIFs && sameName && sameEmail:
		return Clashes
	case twoNIFs:
		return record.Choose(sameName || sameEmail, Lookalikes, Strangers)
	case sameEmail:
		return record.Choose(alike, Same, Clashes)
	case samePhone && alike:
		return Same
	case !sameName:
		return Strangers
	case (a.Email != "" && b.Email != "") || (a.Phone != "" && b.Phone != "") || !likeness.Agree(likeness.Key(a.Address.City), likeness.Key(b.Address.City)):
		return Lookalikes
	}
	return Namesakes
}

// Identifiers are the tags of a contact's NIF, e-mail and phones.
func Identifiers(party model.Party) []string {
	contact := &model.Contact{Party: party}
	tags := append([]string{record.Choose(nifOf(party) == "", "", NIFTag(contact)), EmailTag(contact)}, record.FacetEach("phone", phoneKeys(party.Phone))...)
	return record.Present(tags...)
}

// NameTag finds the contacts of one name, whatever their titles and legal forms.
func NameTag(name string) string { return record.HashedFacet("name", likeness.Party(name)) }

// identityTags are what an import finds a contact by.
func identityTags(contact *model.Contact) []string {
	return append(Identifiers(contact.Party), NameTag(contact.Name))
}

const phoneSeparator = " / "

// phoneKey is a number's last nine digits, which are the same with any prefix.
func phoneKey(phone string) string {
	number := strings.Map(func(r rune) rune { return record.Choose(r >= '0' && r <= '9', r, -1) }, phone)
	return number[max(0, len(number)-9):]
}

func phoneKeys(phones string) (keys []string) {
	for phone := range strings.FieldsFuncSeq(phones, func(r rune) bool { return strings.ContainsRune("/;,", r) }) {
		if key := phoneKey(phone); len(key) >= 6 {
			keys = append(keys, key)
		}
	}
	return keys
}

// JoinPhones puts numbers into a contact's one field: each once, and as many as fit.
func JoinPhones(phones ...string) (joined string) {
	const room = 40
	var keys []string
	for phone := range strings.SplitSeq(strings.Join(phones, phoneSeparator), phoneSeparator) {
		more := strings.TrimPrefix(joined+phoneSeparator+phone, phoneSeparator)
		if phone != "" && !slices.Contains(keys, phoneKey(phone)) && (joined == "" || len(more) <= room) {
			joined, keys = more, append(keys, phoneKey(phone))
		}
	}
	return joined
}
