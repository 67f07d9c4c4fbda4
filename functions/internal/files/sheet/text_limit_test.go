package sheet

import (
	"strings"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

func TestASmallWorkbookOfEndlessTextIsRefused(t *testing.T) {
	const textBytes = 19_000
	rows := `<row><c t="str"><v>Nome</v></c></row>` + strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 1+maxTextBytes/textBytes)
	data := zipped(t, "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "s.xml", "xl/s.xml", rows, strings.Repeat("a", textBytes))
	if _, err := Read([]byte(data), catalog, Options{}); !fault.Is(err, fault.TooLarge) || !strings.Contains(err.Error(), "60 MB of text") {
		t.Errorf("got %v", err)
	}
}
