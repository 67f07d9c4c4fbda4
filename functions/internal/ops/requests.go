package ops

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/approvals"
	"github.com/aedifica/aedifica/functions/internal/record"
)

type asking struct {
	EntityID model.ID `json:"entityId" is:"required"`
	record.Keyed
}

type askingAny struct {
	Action model.Action `json:"action" is:"required"`
	asking
}

func requestOps() []*Op {
	return []*Op{
		askOp(model.ActionFinalize, About{
			"request_finalize_document", "Ask to finalize", minimal, "",
			"Ask a person to finalize the draft entityId, which needs a customer, lines and prices. It stays an unnumbered draft.",
		}),
		askOp(model.ActionSend, About{
			"request_send_document", "Ask to send", minimal, "",
			"Ask a person to send the document entityId to its customer. Nothing is sent.",
		}),
		askOp(model.ActionApproveTime, About{
			"request_approve_time", "Ask to approve hours", standard, "",
			"Ask a person to approve the one time entry entityId. For a whole week, give them its url instead.",
		}),
		Define(Creates, About{
			"create_request", "Ask a person", restOnly, "/v1/requests",
			"Ask a person to finalize or send a document, or to approve hours. It changes nothing else.",
		}, func(ctx context.Context, s *record.Session, in askingAny) (*model.Request, error) {
			return approvals.Ask(ctx, s, in.Action, in.EntityID, in.IdempotencyKey)
		}),
	}
}

func askOp(action model.Action, about About) *Op {
	about.Description += " Give the person confirmationUrl. Ask again after any edit."
	return Define(Creates, about, func(ctx context.Context, s *record.Session, in asking) (*model.Request, error) {
		return approvals.Ask(ctx, s, action, in.EntityID, in.IdempotencyKey)
	})
}
