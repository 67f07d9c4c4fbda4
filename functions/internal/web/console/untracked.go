package console

import (
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
)

// untracked sums up the invoices from before payments were recorded.
type untracked struct {
	Count       int
	First, Last model.Date
	Owed        money.Amount
	Retained    bool
}

func showUntracked(v *visit) error { return untrackedPage(v, nil) }

func untrackedPage(v *visit, problem error) error {
	invoices, err := payments.Untracked(v.ctx, v.Session)
	if err != nil {
		return err
	}
	data := untracked{Count: len(invoices)}
	for _, invoice := range invoices {
		if data.Last = max(data.Last, invoice.IssueDate); data.First == "" || invoice.IssueDate < data.First {
			data.First = invoice.IssueDate
		}
		debt := invoice.Debt()
		data.Owed, data.Retained = data.Owed.Plus(debt.Owed()), data.Retained || debt.Retention.Sign() > 0
	}
	return showProblem(v, "settle", data, problem)
}

func settleUntracked(v *visit) error {
	settle, err := v.choice("settle", "none")
	var answer payments.Settling
	if settle {
		answer, err = readValues[payments.Settling](v.r.PostForm, "until", "retention")
	}
	if err == nil {
		_, err = payments.SettleUntracked(v.ctx, v.person, answer)
	}
	if err != nil {
		return untrackedPage(v, err)
	}
	return v.goTo(markedSaved("/payments"))
}
