package reports

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Overview is all that needs someone's attention.
type Overview struct {
	Today model.Date `json:"today"`
	// Topics leaves out the empty ones.
	Topics   []*Topic        `json:"topics"`
	Warnings []model.Warning `json:"warnings,omitzero"`
}

// Subject names a Topic.
type Subject string

// The subjects. What is owed or to be issued is with VAT, and the rest net.
const (
	PendingRequests   Subject = "pendingRequests"
	ConfirmedRequests Subject = "confirmedRequests"
	ReturnedDrafts    Subject = "returnedDrafts"
	RefundsDue        Subject = "refundsDue"
	OverdueInvoices   Subject = "overdueInvoices"
	InvoicesToIssue   Subject = "invoicesToIssue"
	RetentionDue      Subject = "retentionDue"
	UnansweredQuotes  Subject = "unansweredQuotes"
	UnbilledWork      Subject = "unbilledWork"
	ProposedExtras    Subject = "proposedExtras"
	HoursToApprove    Subject = "hoursToApprove"
	PurchasesToAssign Subject = "purchasesToAssign"
	PurchasesToPay    Subject = "purchasesToPay"
	Clashes           Subject = "clashesThisWeek"
	LosingJobs        Subject = "jobsLosingMoney"
)

// Values lists the subjects in the order in which they are shown.
func (Subject) Values() []string {
	return codec.Strings(PendingRequests, ConfirmedRequests, ReturnedDrafts, OverdueInvoices, InvoicesToIssue, RetentionDue, RefundsDue,
		UnansweredQuotes, UnbilledWork, ProposedExtras, HoursToApprove, PurchasesToAssign, PurchasesToPay, Clashes, LosingJobs)
}

// Topic is one sort of thing that waits: how many, how much, and the most pressing few.
type Topic struct {
	Topic   Subject      `json:"topic"`
	Count   int          `json:"count"`
	Sum     money.Amount `json:"sum,omitzero"`
	Minutes int          `json:"minutes,omitzero"`
	Items   []*Item      `json:"items"`
}

// Title words the topic for people.
func (t *Topic) Title() i18n.Phrase { return titles[t.Topic] }

// Item is one thing that waits. Its date is that on which it fell due, expires or happened.
type Item struct {
	ID      model.ID     `json:"id,omitzero"`
	Title   string       `json:"title"`
	Amount  money.Amount `json:"amount,omitzero"`
	Minutes int          `json:"minutes,omitzero"`
	Date    model.Date   `json:"date,omitzero"`
	// Note is what a person last said about a draft.
	Note string `json:"note,omitzero"`
	URL  string `json:"url"`

	// party is whose name ends the title.
	party model.Name
}

func (t *Topic) add(item *Item) {
	t.Count++
	t.Items = append(t.Items, item)
	if item.Amount.IsSet() {
		t.Sum = t.Sum.Plus(item.Amount)
	}
}

// survey is an overview in the making. Each topic is filled by one of the finders, which run at once.
type survey struct {
	*record.Session
	few      int
	today    model.Date
	topics   map[Subject]*Topic
	warnings []model.Warning
}

// Attention returns the overview, with up to few items in each topic.
func Attention(ctx context.Context, s *record.Session, few int) (Overview, error) {
	v := &survey{Session: s, few: few, today: s.Today(), topics: map[Subject]*Topic{}}
	overview := Overview{Today: v.today}
	for _, name := range Subject("").Values() {
		topic := &Topic{Topic: Subject(name)}
		v.topics[topic.Topic], overview.Topics = topic, append(overview.Topics, topic)
	}
	var group errgroup.Group
	for _, find := range []func(context.Context) error{v.requests, v.returned, v.documents, v.losses, v.unbilled, v.extras, v.hours, v.purchases, v.clashes} {
		group.Go(func() error { return find(ctx) })
	}
	if err := group.Wait(); err != nil {
		return Overview{}, err
	}
	overview.Topics, overview.Warnings = slices.DeleteFunc(overview.Topics, func(t *Topic) bool { return t.Count == 0 }), v.warnings

	var (
		shown []*Item
		names []model.Name
	)
	for _, topic := range overview.Topics {
		topic.Items = topic.Items[:min(len(topic.Items), few)]
		for _, item := range topic.Items {
			item.party.Into = new(string)
			shown, names = append(shown, item), append(names, item.party)
		}
	}
	err := record.FillNames(ctx, s.Tenant, names)
	for _, item := range shown {
		item.Title = record.Joined(item.Title, *item.party.Into)
	}
	return overview, err
}

// MaxOverviewBytes bounds the overview that an assistant reads, however much is waiting.
const MaxOverviewBytes = 4000

// GetOverview returns the overview with as many items as fit MaxOverviewBytes, up to three in each topic.
func GetOverview(ctx context.Context, s *record.Session, _ struct{}) (Overview, error) {
	overview, err := Attention(ctx, s, 3)
	if err == nil {
		overview.fit()
	}
	return overview, err
}

// fit shortens the titles, and then takes items off the longest topics, the last of them first.
func (o *Overview) fit() {
	const titleBytes = 80
	for _, topic := range o.Topics {
		for _, item := range topic.Items {
			item.Title, item.Note = record.Clip(item.Title, titleBytes), record.Clip(item.Note, 2*titleBytes)
		}
	}
	for excess := len(codec.Encode(o)) - MaxOverviewBytes; excess > 0; {
		longest := o.Topics[0]
		for _, topic := range o.Topics {
			if len(topic.Items) >= len(longest.Items) {
				longest = topic
			}
		}
		last := len(longest.Items) - 1
		excess -= len(codec.Encode(longest.Items[last]))
		longest.Items = longest.Items[:last]
	}
}
