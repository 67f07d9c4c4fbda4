package billing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

func TestTheLargestQuoteCanBeBilled(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		// The descriptions bring 5,000 lines to within 2% of the 3 MiB.
		lines := func(first, end int) string {
			var made []string
			for i := first; i < end; i++ {
				made = append(made, fmt.Sprintf(`{"description":%q,"quantity":"1.%03d","unitPrice":"3.33"}`, strings.Repeat("a", 495), i%1000))
			}
			return strings.Join(made, ",")
		}
		quote := j.quote(``, lines(0, 1700))
		quote = j.Update("update_draft_positions", quote, keeping(lines(1700, 3400)))
		quote = j.Update("update_draft_positions", quote, keeping(lines(3400, model.MaxPositions)))
		j.Refused(fault.TooLarge, "update_draft_positions", kit.Patching(quote, keeping(`{}`)))
		j.Issue(kit.ID(quote), model.Accepted)
		advance := j.bill(quote, `"advancePercent":10`)
		rest := j.bill(quote, editor(`{"unitPrice":"0","additional":true}`))
		kit.Equal(t, "both invoices", netOf(advance, rest), netOf(quote))
		kit.Equal(t, "the result fits", len(rest.Raw) <= 30_000, true)
	})
}

func TestALedgerDoesNotGrowWithItsInvoices(t *testing.T) {
	eachJob(t, func(t *testing.T, j *job) {
		quote := j.accepted(``, `{"quantity":"900","unitPrice":"1"}`)
		size := func() (bytes int) {
			for _, row := range j.World.Rows(j.ID, store.Ledgers) {
				bytes += len(row.Data)
			}
			return bytes
		}
		j.Issue(kit.ID(j.bill(quote, `"percent":20`)))
		first := size()
		for range 5 {
			j.Issue(kit.ID(j.bill(quote, `"percent":10`)))
		}
		kit.Equal(t, "the ledger's bytes", size(), first)
	})
}
