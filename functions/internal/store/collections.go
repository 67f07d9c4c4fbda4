package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

// Collection names a set of rows.
type Collection string

// Top-level collections.
const (
	Organizations     Collection = "organizations"
	People            Collection = "people"
	Installation      Collection = "installation"
	APIKeyLookup      Collection = "apiKeyLookup"
	OAuthTokenLookup  Collection = "oauthTokenLookup"
	OAuthCodes        Collection = "oauthCodes"
	OAuthClients      Collection = "oauthClients"
	Services          Collection = "services"
	PDFLinks          Collection = "pdfLinks"
	Tickets           Collection = "tickets"
	InstallationRates Collection = "installationRates"
)

// Collections under an organization that more than one package names.
const (
	Members        Collection = "members"
	Contacts       Collection = "contacts"
	Projects       Collection = "projects"
	CatalogItems   Collection = "catalogItems"
	Documents      Collection = "documents"
	Extras         Collection = "extras"
	Messages       Collection = "projectMessages"
	Assignments    Collection = "assignments"
	TimeEntries    Collection = "timeEntries"
	Requests       Collection = "requests"
	Payments       Collection = "payments"
	Versions       Collection = "versions"
	PositionChunks Collection = "positionChunks"
	Claims         Collection = "claims"
	Ledgers        Collection = "ledgers"
	Tallies        Collection = "tallies"
	Sequences      Collection = "sequences"
	Audit          Collection = "audit"
	Idempotency    Collection = "idempotency"
	APIKeys        Collection = "apiKeys"
	OAuthGrants    Collection = "oauthGrants"
	OAuthTokens    Collection = "oauthTokens"
	ServiceGrants  Collection = "serviceGrants"
	Uploads        Collection = "uploads"
	SearchIndex    Collection = "searchIndex"
	ImportKeys     Collection = "importKeys"
	CredentialUses Collection = "credentialUses"
	Sights         Collection = "sights"
	ImportReadings Collection = "importReadings"
	Logos          Collection = "logos"
	RateLimits     Collection = "rateLimits"
)

// Declaration says how a collection is used. firestore.indexes.json is
// generated from these, and both stores refuse any other use, because the
// emulator would run a query that has no index in production.
type Declaration struct {
	Name     Collection
	TopLevel bool
	// Tagged collections can be queried by tag, through one composite index.
	Tagged bool
	// Expires gives the collection a TTL policy.
	Expires bool
	// Counted collections hold Counts, which are never queried and so not indexed.
	Counted bool
	// FirmData is what a backup holds: everything but credentials and scratch rows.
	FirmData bool
	// Derived rows follow from the records. A rebuild deletes them all and writes them anew.
	Derived bool
	// Content is for a derived collection whose rows depend on the order of the
	// writes, such as an index. It says what they hold, by name, for comparing.
	Content func(ctx context.Context, from Reader, org string) (map[string]string, error)
	// PeopleOnly rows are never written for a credential.
	PeopleOnly bool
}

// Declarations lists every collection. Those of records are added as their kinds are registered.
var Declarations = []Declaration{
	{Name: Organizations, TopLevel: true, PeopleOnly: true},
	{Name: People, TopLevel: true, PeopleOnly: true},
	{Name: Installation, TopLevel: true},
	{Name: APIKeyLookup, TopLevel: true, PeopleOnly: true},
	{Name: OAuthTokenLookup, TopLevel: true, Expires: true},
	{Name: OAuthCodes, TopLevel: true, Expires: true},
	{Name: OAuthClients, TopLevel: true, Expires: true},
	{Name: Services, TopLevel: true, PeopleOnly: true},
	{Name: PDFLinks, TopLevel: true, Expires: true},
	{Name: Tickets, TopLevel: true, Expires: true, PeopleOnly: true},
	{Name: InstallationRates, Counted: true, TopLevel: true, Expires: true},

	{Name: Members, FirmData: true, PeopleOnly: true},
	{Name: Versions, FirmData: true},
	{Name: PositionChunks, FirmData: true},
	{Name: Claims, FirmData: true, Derived: true},
	{Name: Ledgers, FirmData: true, Derived: true},
	{Name: Tallies, Counted: true, FirmData: true, Derived: true, Content: talliesContent},
	{Name: ImportKeys, FirmData: true},
	{Name: ImportReadings, FirmData: true},
	{Name: Logos, FirmData: true, PeopleOnly: true},
	{Name: Sequences, FirmData: true, PeopleOnly: true},
	{Name: Audit, FirmData: true, Tagged: true},
	{Name: Idempotency, FirmData: true, Expires: true},
	{Name: APIKeys, PeopleOnly: true},
	{Name: OAuthGrants, Expires: true},
	{Name: OAuthTokens, Expires: true},
	{Name: ServiceGrants, PeopleOnly: true},
	{Name: Uploads, Expires: true},
	{Name: CredentialUses, Expires: true},
	{Name: Sights, Expires: true},
	{Name: RateLimits, Counted: true, Expires: true},
}

// ValidID reports whether id can name a row. Firestore reads "/" as a path
// separator and reserves names in double underscores.
func ValidID(id string) bool {
	foreign := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '-' && r != '_'
	}
	return id != "" && len(id) <= 300 && !strings.HasPrefix(id, "__") && !strings.ContainsFunc(id, foreign)
}

func declared(org string, collection Collection) (Declaration, error) {
	declaration, known := collection.Declared()
	if !known || declaration.TopLevel != (org == "") || (org != "" && !ValidID(org)) {
		return Declaration{}, fmt.Errorf("store: %q is not declared under %q", collection, org)
	}
	return declaration, nil
}

// Check refuses a key that names no row of a declared collection.
func (k Key) Check() error { return Row{Key: k}.Check() }

// Check refuses a row that production could not hold, index or expire.
func (r Row) Check() error {
	declaration, err := declared(r.Key.Org, r.Key.Collection)
	switch {
	case err != nil:
		return err
	case !ValidID(r.Key.ID):
		return fmt.Errorf("store: invalid id in %s", r.Key.Collection)
	case len(r.Data) > MaxRowBytes:
		return fmt.Errorf("store: a row of %s has %d bytes", r.Key.Collection, len(r.Data))
	case len(r.Tags) > 0 && !declaration.Tagged, !r.ExpiresAt.IsZero() && !declaration.Expires:
		return fmt.Errorf("store: %s is not declared with tags or expiry", r.Key.Collection)
	}
	return nil
}

// Check refuses a query that has no index.
func (q Query) Check() error {
	declaration, err := declared(q.Org, q.Collection)
	if err == nil && (q.Limit < 1 || len(q.AnyTag) > MaxQueryTags || (len(q.AnyTag) > 0 && !declaration.Tagged)) {
		return fmt.Errorf("store: undeclared query on %s", q.Collection)
	}
	return err
}

// CheckWrites refuses a commit that is too heavy, or has a wrong row or one row twice.
func CheckWrites(writes []Write) error {
	if Weigh(writes...) > MaxCommitBytes {
		return fault.New(fault.TooLarge, msgTooHeavy)
	}
	seen := make(map[Key]bool, len(writes))
	for _, write := range writes {
		if err := write.Row.Check(); err != nil {
			return err
		}
		if seen[write.Row.Key] {
			return fmt.Errorf("store: a row of %s is written twice in one commit", write.Row.Key.Collection)
		}
		seen[write.Row.Key] = true
	}
	return nil
}

// Declare adds the collections that are not declared yet. It is for init functions.
func Declare(declarations ...Declaration) {
	for _, declaration := range declarations {
		if _, known := declaration.Name.Declared(); !known {
			Declarations = append(Declarations, declaration)
		}
	}
}

// Declared returns how the collection is used, if it is declared.
func (c Collection) Declared() (declaration Declaration, known bool) {
	for i := range Declarations {
		if Declarations[i].Name == c {
			return Declarations[i], true
		}
	}
	return declaration, false
}
