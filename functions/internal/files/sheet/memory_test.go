package sheet

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestRowsThatShareALongTextDoNotEachHoldIt(t *testing.T) {
	const rows, textBytes = 8000, 4900
	var sheet strings.Builder
	sheet.WriteString(`<row><c t="str"><v>Nome</v></c><c t="str"><v>Descrição</v></c></row>`)
	for i := range rows {
		fmt.Fprintf(&sheet, `<row><c t="str"><v>Artigo %d</v></c><c t="s"><v>0</v></c></row>`, i)
	}
	data := zipped(t, "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "s.xml", "xl/s.xml", sheet.String(), strings.Repeat("a", textBytes))
	before := liveBytes()
	file, err := Read([]byte(data), catalog, Options{})
	check(t, err)
	var (
		mu         sync.Mutex
		sent, peak int
	)
	loader := Loader{Send: func(_ context.Context, in imports.Import, _ string) (imports.Imported, error) {
		mu.Lock()
		defer mu.Unlock()
		if sent += len(in.Rows); sent > rows*9/10 {
			peak = max(peak, liveBytes()-before)
		}
		return imports.Imported{}, nil
	}}
	_, err = loader.Load(t.Context(), file, imports.ImportTarget{As: catalog, DryRun: true})
	check(t, err)
	if sent != rows || peak > rows*textBytes/3 {
		t.Errorf("%d rows were sent, holding %d MB of their %d", sent, peak>>20, rows*textBytes>>20)
	}
}
