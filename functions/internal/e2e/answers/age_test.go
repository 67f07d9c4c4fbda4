package answers_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/record"
	kit "github.com/aedifica/aedifica/functions/internal/testkit"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

func TestAnOlderFirmsAnswersReadNoMore(t *testing.T) {
	kit.EachStore(t, func(t *testing.T, w *kit.World) {
		meter := w.App.Store.(*workload.Meter)
		aged := func(years int) *workload.Firm {
			firm := kit.Must(workload.Generate(t.Context(), w.App, workload.Size{Jobs: 1}))(t)
			firm.Live(workload.Past{Years: years, DaysAYear: record.Choose(w.App.Settings.Local(), 6, 2), Teams: 1, OpenDays: 1})
			return firm
		}
		young, old := aged(1), aged(5)
		for _, question := range old.Questions() {
			reads := func(firm *workload.Firm) int {
				return meter.Measure(0, func() { firm.Call(question.Tool, question.Args) }).Reads
			}
			// A period's first week may bring in an assignment from the days before it.
			if few, many := reads(young), reads(old); many > few+2 {
				t.Errorf("%s reads %d rows after one year, and %d after five", question.Name, few, many)
			}
		}
		kit.Check(t, young.Err())
		kit.Check(t, old.Err())
	}, kit.Config{Wrap: workload.Metered})
}
