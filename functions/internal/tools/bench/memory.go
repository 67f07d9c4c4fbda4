package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"mime/multipart"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/app"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
	"github.com/aedifica/aedifica/functions/internal/web/signin"
)

const heavyLines = 4000

// heavyLoad is some requests of one kind, all at once.
type heavyLoad struct {
	name     string
	function app.Function
	requests int
	// prepare returns the request.
	prepare func(served) (func() error, error)
}

// memory runs each heavy load against a new server, which has its function's memory and is killed if it passes that.
func (b *bench) memory() error {
	table("Heavy loads under a cap", "Load", "Cap, MiB", "Peak, MiB", "Asked to come back", "Slowest `whoami`, ms", "Target")
	for _, load := range []heavyLoad{
		{"A workbook whose 100,000 rows share a text of 4,900 characters (refused)", app.API, 1, previewOf("prices.xlsx", sharedText(100_000), true)},
		{"The same with 11,000 rows", app.API, 1, previewOf("prices.xlsx", sharedText(11_000), false)},
		{"4 previews of a 19 MB CSV", app.API, 4, previewOf("prices.csv", largeCSV, false)},
		{"20 PDFs of 4,000 lines", app.API, 20, func(s served) (func() error, error) { return s.pdf(heavyLines)(), s.Err() }},
		{"40 copies of that quote", app.MCP, 40, copying},
	} {
		log.Println(load.name)
		if err := b.section(func(b *bench) error { return b.underCap(load) }); err != nil {
			return fmt.Errorf("%s: %w", load.name, err)
		}
	}
	return nil
}

func (b *bench) underCap(load heavyLoad) error {
	env, limit := b.newLocalStore(), load.function.MemoryMiB()
	firm, err := b.generate(env, workload.Small, nil)
	if err != nil {
		return err
	}
	s, err := b.serve(b.aedifica(append(env, fmt.Sprint("AEDIFICA_MEMORY_MIB=", limit)), "serve", "--addr", "127.0.0.1:$PORT"))
	if err != nil {
		return err
	}
	door := b.door(s.url, firm.Key)
	request, err := load.prepare(served{firm, door})
	if err != nil {
		return err
	}
	var (
		requests errgroup.Group
		watchers sync.WaitGroup
		over     atomic.Bool
		sentBack atomic.Int64
		slowest  time.Duration
		failure  error
	)
	watch := func(check func()) {
		watchers.Go(func() {
			for ; !over.Load(); time.Sleep(10 * time.Millisecond) {
				check()
			}
		})
	}
	watch(func() {
		if resident, _ := residentMiB(s.PID(), "VmRSS"); resident > float64(limit) {
			s.Kill()
		}
	})
	watch(func() {
		began := time.Now()
		if _, err := door.mcp().tool("whoami", "{}"); err != nil {
			failure = err
		}
		slowest = max(slowest, time.Since(began))
	})
	for range load.requests {
		requests.Go(func() error {
			for {
				if err := request(); !isBusy(err) {
					return err
				}
				sentBack.Add(1)
			}
		})
	}
	err = requests.Wait()
	over.Store(true)
	watchers.Wait()
	peak, gone := residentMiB(s.PID(), "VmHWM")
	if err = errors.Join(err, failure, gone); err != nil {
		return err
	}
	row(load.name, grouped(limit), figure(peak), grouped(int(sentBack.Load())), figure(milliseconds(slowest)), verdict("400 MiB, 1 s", peak < 400 && slowest < time.Second))
	return nil
}

// isBusy tells a 503, or a tool's error of that kind.
func isBusy(err error) bool {
	return err != nil && (strings.Contains(err.Error(), "503") || strings.Contains(err.Error(), "unavailable"))
}

func copying(s served) (func() error, error) {
	quote := s.Quote(heavyLines)
	var keys atomic.Int64
	return func() error {
		_, err := s.web.mcp().tool("create_quote_draft", fmt.Sprintf(`{"data":{"sourceDocumentId":%q},"idempotencyKey":"copy-%d"}`, quote, keys.Add(1)))
		return err
	}, s.Err()
}

// previewOf uploads a price list in the console, which then shows its preview.
func previewOf(name string, content func() ([]byte, error), tooLarge bool) func(served) (func() error, error) {
	return func(s served) (func() error, error) {
		browser, err := s.signIn()
		if err != nil {
			return nil, err
		}
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		data, err := content()
		if err = errors.Join(err, form.WriteField(signin.ProofField, browser.proof), form.WriteField("as", "catalog")); err != nil {
			return nil, err
		}
		file, err := form.CreateFormFile("file", name)
		if err != nil {
			return nil, err
		}
		_, err = file.Write(data)
		err = errors.Join(err, form.Close())
		posted := body.String()
		return func() error {
			_, err := browser.do(http.MethodPost, "/app/"+string(s.Owner.OrgID)+"/import/upload", posted, "Content-Type", form.FormDataContentType())
			if tooLarge && err != nil && strings.Contains(err.Error(), "413") {
				return nil
			}
			return err
		}, err
	}
}

func sharedText(rows int) func() ([]byte, error) {
	return func() ([]byte, error) { return sharedTextWorkbook(rows) }
}

func sharedTextWorkbook(rows int) ([]byte, error) {
	book, text := excelize.NewFile(), strings.Repeat("Fornecimento e aplicação.", 196)
	err := book.SetSheetRow("Sheet1", "A1", &[]string{"code", "name", "unitPrice", "description"})
	for n := 1; n < rows && err == nil; n++ {
		code, name, price := workload.Article(n)
		err = book.SetSheetRow("Sheet1", fmt.Sprint("A", n+1), &[]string{code, name, price, text})
	}
	if err != nil {
		return nil, err
	}
	file, err := book.WriteToBuffer()
	return file.Bytes(), err
}

func largeCSV() ([]byte, error) {
	file := bytes.NewBufferString("code,name,unitPrice,description\n")
	for n := 0; file.Len() < 19e6; n++ {
		code, name, price := workload.Article(n)
		fmt.Fprintf(file, "%s,%s,%s,%s\n", code, name, price, strings.Repeat(name+" ", 7))
	}
	return file.Bytes(), nil
}
