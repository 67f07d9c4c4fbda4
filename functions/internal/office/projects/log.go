package projects

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/search"
	"github.com/aedifica/aedifica/functions/internal/store"
)

var aboutMessages = record.About{
	Name:       "message",
	Collection: store.Messages,
	One:        i18n.Phrase{EN: "Message", PT: "Mensagem"},
	Many:       i18n.Phrase{EN: "Messages", PT: "Mensagens"},
	Hint:       i18n.Phrase{EN: "message (see list_messages)", PT: "registo de obra (veja list_messages)"},
	Section:    "messages",
	Route:      "messages",
	Sample:     `{"body":$text,"projectId":$projectId}`,
	Tools: record.Tools{
		List: record.Tool{
			Name: "list_messages", Title: "List messages", Toolset: access.Standard,
			Description: "List the notes, calls and site logs of projects. from and to apply to occurredAt.",
		},
		Get: record.Tool{
			Name: "get_message", Title: "Get a message", Toolset: access.Standard,
			Description: "Read one entry of a project's log.",
		},
		Create: record.Tool{
			Name: "create_message", Title: "Log a message", Toolset: access.Standard,
			Description: "Add a note, call or site log (diário de obra) to a project. It is sent to nobody, and cannot be changed later.",
		},
	},
}

// Messages are the entries of projects' logs. They are append-only.
var Messages = &record.Kind[*model.Message]{
	About:  aboutMessages,
	Filter: record.FilterOf[MessageFilter](),
	Facets: func(m *model.Message) []string {
		return []string{record.Facet("projectId", m.ProjectID), record.Facet("kind", m.Kind)}
	},
	Days: func(m *model.Message, zone model.Zone) model.Days {
		return record.OneDay(zone.DateOf(zone.Begin(m.OccurredAt)))
	},
	Happened: func(m *model.Message, zone model.Zone) time.Time { return zone.Begin(m.OccurredAt) },
	Terms:    func(m *model.Message) search.Terms { return search.Terms{}.Text(m.Body) },
	Headline: func(m *model.Message) (string, string) {
		const most = 80
		title := []rune(strings.Join(strings.Fields(m.Body), " "))
		if len(title) > most {
			title = append(title[:most], '…')
		}
		return string(title), record.Joined(string(m.Kind), string(m.OccurredAt))
	},
	Links: func(m *model.Message) []record.Link {
		return []record.Link{record.LinkTo("projectId", store.Projects, m.ProjectID)}
	},
	Settle: func(_ context.Context, c *access.Change, _, m *model.Message) error {
		m.Kind = cmp.Or(m.Kind, model.MessageNote)
		m.OccurredAt = cmp.Or(m.OccurredAt, model.Moment(c.At.Format(time.RFC3339)))
		if problem := c.Org.Timezone.Pin(&m.OccurredAt); problem != nil {
			return fault.Invalid("occurredAt", problem)
		}
		return nil
	},
}

// MessageFilter selects messages; its period is of occurredAt.
type MessageFilter struct {
	ProjectID model.ID          `json:"projectId,omitzero"`
	Kind      model.MessageKind `json:"kind,omitzero"`
	record.Period
	record.Listing
}

// Selection implements record.Filter.
func (f MessageFilter) Selection() record.Selection[*model.Message] {
	return record.Selection[*model.Message]{
		Listing: f.Listing, Period: f.Period,
		Facets: []string{record.Facet("projectId", f.ProjectID), record.Facet("kind", f.Kind)},
	}
}
