package sheet

import (
	"cmp"
	"net/mail"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/likeness"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// whose are the words that say which of a contact's phones or addresses a column holds. "Work" is a service.
const whose = "business service home other company contact customer supplier value "

var contactsLayout = layout{
	label: "name", labels: []string{"firstName", "lastName", "company"}, core: []string{"email", "phone", "mobile", "nif"},
	arrange: arrangeContacts, read: (*scan).readContacts,
	fields: []field{
		{name: "name", headers: "name / =customer =supplier =person / =contact", beside: "full customer supplier contact person nif business", holds: isWords},
		{name: "firstName", headers: "=first+name =first", beside: "contact customer"},
		{name: "middleName", headers: "=middle+name =middle"},
		{name: "lastName", headers: "=last+name =surname =last", beside: "name contact customer first"},
		{name: "company", headers: "=company", beside: "name"},
		{name: "nif", valueType: asCode, headers: "nif =vat", beside: "number id customer supplier company"},
		{name: "email", headers: "email", beside: whose + "address", several: true, holds: func(c cell) bool { return isEmail(c) || noValue(c.text) || c.text[0] == '/' }},
		{name: "phone", valueType: asCode, headers: "phone / =contact", beside: whose + "number", several: true, holds: isPhone},
		{name: "mobile", valueType: asCode, headers: "mobile", beside: whose + "number phone", several: true, holds: isPhone},
		{name: "street", headers: "street / address", beside: whose + "address line nif name formatted", several: true, holds: func(c cell) bool { return !isEmail(c) }},
		{name: "postalCode", valueType: asCode, headers: "postcode", beside: whose + "address", several: true},
		{name: "city", headers: "city / =district", beside: whose + "address", several: true},
		{name: "country", headers: "country", beside: whose + "address", several: true},
		{name: "kind", valueType: asChoice, headers: "=kind =type", beside: "customer contact", choices: []string{
			"person pessoa particular singular pessoasingular individual", "company empresa coletiva pessoacoletiva",
		}},
		{name: "roles", valueType: asChoices, headers: "=role =type", beside: "contact", choices: []string{
			"customer client cliente", "supplier fornecedor proveedor vendor", "subcontractor subempreiteiro",
		}},
		{name: "reverseCharge", valueType: asChoice, headers: "reversecharge", beside: "vat", choices: []string{"true yes y sim si s x 1 verdadeiro", "false no n nao 0 falso"}},
		{name: "notes", headers: "=note"},
		{name: "tags", valueType: asList, headers: "=tag"},
	},
}

func isPhone(c cell) bool { return (hasDigit(c.text) && !isEmail(c)) || noValue(c.text) }

func arrangeContacts(h *header) {
	// Beside a first name, "Manager's Name" is somebody else's.
	if h.has("firstName") && h.ranks["name"] >= tierRank {
		h.drop("name")
	}
	// Beside "Apelido", "Nome" is the first name.
	if h.has("name") && h.has("lastName") && !h.has("firstName") && h.ranks["name"] != chosenRank && !h.says("name").has("full") {
		h.assign("firstName", 0, h.column("name"))
	}
}

var addressFields = []string{"street", "postalCode", "city", "country"}

// addressBook is what has been read of a list of contacts.
type addressBook struct {
	*scan
	seen occurrences
	// addresses are the file's addresses, such as "Business" and "Home": the columns of each, by field.
	addresses []map[string][]int
	// wholeAddresses are the columns that say again, in one text, what the others have in parts.
	wholeAddresses map[int]bool
	// holders finds the latest entries with an identifier, and kin joins the entries that share a name or an e-mail.
	holders map[string][]int
	kin     kinship
	// namesContacts says that the names are those of people to ask for.
	namesContacts bool
}

func (s *scan) readContacts() error {
	book := addressBook{scan: s, seen: occurrences{}, holders: map[string][]int{}, kin: kinship{}, namesContacts: s.says("name").has("contact")}
	var owners []meaning
	for _, name := range addressFields {
		for _, column := range s.columns[name] {
			owner := ownerOf(s.titles.at(column).text)
			at := slices.IndexFunc(owners, func(other meaning) bool {
				return other.ordinal == owner.ordinal && slices.Equal(other.concepts, owner.concepts)
			})
			if at < 0 {
				at, owners, book.addresses = len(owners), append(owners, owner), append(book.addresses, map[string][]int{})
			}
			book.addresses[at][name] = append(book.addresses[at][name], column)
		}
	}
	book.wholeAddresses = map[int]bool{}
	says := func(column int, concept string) bool { return meaningOf(s.titles.at(column).text).has(concept) }
	for _, address := range book.addresses {
		inParts := slices.ContainsFunc(address["street"], func(column int) bool { return says(column, "street") })
		for _, column := range address["street"] {
			book.wholeAddresses[column] = says(column, "formatted") || (inParts && !says(column, "street") && !says(column, "line"))
		}
	}
	s.eachRow(book.readRow)
	for i := range s.entries {
		s.entries[i].family = book.kin.eldest(s.entries[i].family)
	}
	return nil
}

// ownerOf returns the part of a title that says which address it belongs to.
func ownerOf(title string) meaning {
	said := meaningOf(title)
	// The 2 of "Street 2" is a line, and that of "Address 2 - City" an address.
	if !said.has("address") || said.has("line") || len(said.concepts) == 1 {
		said.ordinal = 0
	}
	said.concepts = slices.DeleteFunc(said.concepts, func(concept string) bool {
		return !slices.Contains([]string{"business", "service", "home", "other"}, concept)
	})
	return said
}

func (b *addressBook) readRow() {
	if b.isPageNumber() || (len(b.current.cells) <= 2 && !isEmail(b.cell("email")) && b.isPlainTotal()) {
		b.skipFooter()
		return
	}
	contact, ok := b.read()
	if !ok {
		return
	}
	// Programs that take these for numbers write 912345678.0.
	contact["nif"] = strings.TrimSuffix(contact["nif"], ".0")
	email, isAddress := firstEmail(b.all("email"))
	// Only an address book's export has middle names. Its e-mail field holds whatever people typed there, over years.
	if email != "" && !isAddress && b.has("middleName") {
		contact["notes"], email = strings.TrimSpace(contact["notes"]+"\n"+email), ""
		b.remark(notedEmails)
	}
	contact["email"] = email
	// The field may not hold them all, and the mobile must not be the one to go.
	phones := b.all("phone")
	first := min(len(phones), 1)
	contact["phone"] = contacts.JoinPhones(slices.Concat(phones[:first], b.all("mobile"), phones[first:])...)
	delete(contact, "mobile")
	b.settleAddress(contact)
	for name, value := range contact {
		if value == "" || (name == "nif" && noValue(value)) {
			delete(contact, name)
		}
	}
	if !b.settleName(contact) {
		b.remark(skippedOthers)
		return
	}
	if b.joinsEarlier(contact) {
		return
	}
	// A name alone is no identity: two people may share it.
	identity := string(codec.Encode(contact))
	for _, name := range []string{"phone", "email", "nif"} {
		if contact[name] != "" {
			identity = search.Plain(contact["name"]) + "\n" + strings.Join(search.Words(contact[name]), "")
		}
	}
	contact[rowKey] = b.seen.key(identity)
	b.keep(contact, likeness.Party(contact["name"]))
}

// all returns the values in every column of some fields. Google puts several in a cell.
func (b *addressBook) all(names ...string) (found []string) {
	for _, name := range names {
		for _, column := range b.columns[name] {
			c := b.current.at(column)
			if c.text == "" {
				continue
			}
			text, problem := b.value(b.finder.field(name), c)
			if problem != nil {
				b.problem(name, problem)
			}
			for value := range strings.SplitSeq(text, ":::") {
				if value = strings.TrimSuffix(strings.TrimSpace(value), ".0"); !noValue(value) {
					found = append(found, value)
				}
			}
		}
	}
	return found
}

// firstEmail returns the first address, or else the text that should have been one.
func firstEmail(texts []string) (wrong string, isAddress bool) {
	for _, text := range texts {
		first, _, _ := strings.Cut(strings.NewReplacer(";", "\n", " / ", "\n", "mailto:", "").Replace(text), "\n")
		if found, err := mail.ParseAddressList(first); err == nil && len(found) > 0 {
			return found[0].Address, true
		}
		// Outlook writes a colleague's place in its directory, which is no address.
		if text[0] != '/' {
			wrong = cmp.Or(wrong, text)
		}
	}
	return wrong, false
}

// settleAddress takes one address whole, the fullest, where the file has several.
func (b *addressBook) settleAddress(contact values) {
	var best values
	for _, columns := range b.addresses {
		address, whole := values{}, ""
		for name, all := range columns {
			for _, column := range all {
				switch text := strings.ReplaceAll(b.current.at(column).shown(), "\n", ", "); {
				case b.wholeAddresses[column]:
					whole = cmp.Or(whole, text)
				case text != "" && (address[name] == "" || (name == "street" && !strings.Contains(address[name], text))):
					// A street may take two columns.
					address[name] = strings.TrimPrefix(address[name]+", "+text, ", ")
				}
			}
		}
		if len(address) == 0 && whole != "" {
			address["street"] = whole
		}
		if len(address) > len(best) {
			best = address
		}
	}
	for _, name := range addressFields {
		contact[name] = best[name]
	}
}

// settleName gives a contact one name: the person's, else the company's, else what reaches them.
func (b *addressBook) settleName(contact values) (named bool) {
	var parts []string
	for _, part := range []string{"firstName", "middleName", "lastName"} {
		// "Nome" may be in full already, beside a surname to sort by.
		if text := contact[part]; text != "" && !strings.HasSuffix(strings.Join(parts, " "), " "+text) {
			parts = append(parts, text)
		}
		delete(contact, part)
	}
	person, company := cmp.Or(contact["name"], strings.Join(parts, " ")), contact["company"]
	delete(contact, "company")
	// A firm's NIF, or a "Contact" beside it, says that the record is the firm.
	if nif := partyOf(contact).NIF.Bare(); company != "" && (b.namesContacts || strings.IndexAny(nif, "5679") == 0) {
		person, company = company, person
	}
	if person != "" && company != "" && company != person {
		// As a tag, a search finds the contact by the other name.
		contact["tags"] = strings.TrimPrefix(contact["tags"]+listSeparator+strings.ReplaceAll(company, listSeparator, " "), listSeparator)
	}
	name := cmp.Or(person, company, contact["email"], contact["phone"])
	if name != "" && person+company == "" {
		b.remark(namedByAddress)
	}
	if name != "" {
		contact["name"] = name
	}
	return name != "" || contact["nif"] != ""
}

// joinsEarlier adds a row to an earlier one of the same contact, and notes who could be taken for whom.
func (b *addressBook) joinsEarlier(contact values) bool {
	party := partyOf(contact)
	identifiers := contacts.Identifiers(party)
	var earlier []int
	for _, identifier := range identifiers {
		earlier = append(earlier, b.holders[identifier]...)
	}
	for _, at := range earlier {
		first := b.entries[at].values()
		switch other := partyOf(first); contacts.Compare(party, other) {
		case contacts.Same:
			phone := contacts.JoinPhones(first["phone"], contact["phone"])
			for name, value := range contact {
				first[name] = cmp.Or(first[name], value)
			}
			if phone != "" {
				first["phone"] = phone
			}
			b.entries[at].pairs = newEntry(0, first).pairs
			b.hold(identifiers, at)
			b.remark(joinedRepeats)
			return true
		case contacts.Clashes:
			if contacts.SameNIF(party, other) {
				b.problem("nif", msgNIFTwice.With(b.entries[at].row, excerpt(other.Name), excerpt(party.Name)))
				return true
			}
		}
		b.kin.join(familyOf(likeness.Party(party.Name)), b.entries[at].family)
	}
	b.hold(identifiers, len(b.entries))
	return false
}

// sharersCompared bounds the work for a switchboard that a whole list shares.
const sharersCompared = 20

func (b *addressBook) hold(identifiers []string, at int) {
	for _, identifier := range identifiers {
		if held := b.holders[identifier]; !slices.Contains(held, at) {
			b.holders[identifier] = append(held[max(0, len(held)-sharersCompared):], at)
		}
	}
}

func partyOf(contact values) model.Party {
	party := model.Party{Name: contact["name"], Email: model.Email(contact["email"]), Phone: contact["phone"]}
	// A wrong number stays empty here, and is refused with its row later.
	_ = party.NIF.ReadInput(contact["nif"])
	return party
}

// kinship joins families: each names the one that it has become part of.
type kinship map[uint64]uint64

func (k kinship) eldest(family uint64) uint64 {
	for k[family] != 0 {
		family = k[family]
	}
	return family
}

func (k kinship) join(a, b uint64) {
	if a, b = k.eldest(a), k.eldest(b); a != b {
		k[a] = b
	}
}
