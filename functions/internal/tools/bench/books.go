package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/testkit/saftfile"
	"github.com/aedifica/aedifica/functions/internal/tools/workload"
)

// invoicesPer100MB is how many invoices of four lines, half of them with a receipt, fill such a file.
const invoicesPer100MB = 34_000

// books measures the way from the certified program, and the way to the accountant.
func (b *bench) books() error {
	table("SAF-T and the accountant's month, on SQLite", "Command", "Invoices", "CPU s", "Peak MiB", "Target")
	for _, invoices := range []int{invoicesPer100MB / 10, invoicesPer100MB} {
		path := filepath.Join(b.dir, "saft.xml")
		size, err := writeSAFT(path, invoices)
		if err != nil {
			return err
		}
		env, load := b.newLocalStore(), []string{"import", path, "--as", "saft", "--settled-until", "2025-06-30"}
		for _, job := range []struct {
			name string
			args []string
			// counted is the field of the result that must have the number want.
			counted string
			want    int
		}{
			{fmt.Sprintf("Import a SAF-T of %d MB", size/1e6), load, "invoices", invoices},
			{"The same file again", load, "unchanged", invoices},
			{"Export one month", []string{"export", "--month", "2025-02", filepath.Join(b.dir, strconv.Itoa(invoices)+".zip")}, "pdfs", 0},
		} {
			result, cpu, peakMiB, err := b.toItsEnd(b.aedifica(env, job.args...))
			if err == nil && int(result.Get(job.counted).Int()) != job.want {
				err = fmt.Errorf("%s gave %.500s", job.name, result.Raw)
			}
			if err != nil {
				return err
			}
			handled := max(job.want, int(result.Get("sales").Int()))
			row(job.name, grouped(handled), figure(cpu.Seconds()), figure(peakMiB), verdict("150 MiB", peakMiB < 150))
		}
	}
	return b.ageingJob()
}

// toItsEnd runs a command, and returns what it printed and what it used.
func (b *bench) toItsEnd(p program) (result gjson.Result, cpu time.Duration, peakMiB float64, err error) {
	command := b.command(p)
	var printed, said strings.Builder
	command.Stdout, command.Stderr = &printed, &said
	if err := command.Start(); err != nil {
		return result, 0, 0, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	// The peak that wait reports includes this program's own, which the child had before its exec.
	for {
		select {
		case err := <-ended:
			if err != nil {
				return result, 0, 0, fmt.Errorf("%w: %s", err, &said)
			}
			return gjson.Parse(printed.String()), command.ProcessState.UserTime() + command.ProcessState.SystemTime(), peakMiB, nil
		case <-time.After(5 * time.Millisecond):
			sampled, _ := residentMiB(command.Process.Pid, "VmHWM")
			peakMiB = max(peakMiB, sampled)
		}
	}
}

// writeSAFT writes a year of invoices to 2,000 customers, and returns the file's size.
func writeSAFT(path string, invoices int) (int64, error) {
	const customers = 2000
	file := saftfile.File{NIF: "599999993"}
	for n := range customers {
		file.Customers = append(file.Customers, saftfile.Party{ID: strconv.Itoa(n), NIF: fmt.Sprintf("B%08d", n), Name: fmt.Sprintf("Cliente Fictício %d", n), Country: "ES"})
	}
	for n := range invoices {
		number, date := fmt.Sprintf("FT 2025/%d", n+1), string(model.Date("2025-01-01").AddDays(365*n/invoices))
		_, text, price := workload.Article(n)
		file.Invoices = append(file.Invoices, saftfile.Invoice{Number: number, Date: date, Customer: strconv.Itoa(n % customers), Net: price, Lines: 4, Text: text})
		if n%2 == 0 {
			file.Receipts = append(file.Receipts, saftfile.Receipt{Number: fmt.Sprintf("RG 2025/%d", n+1), Date: date, Pays: []string{number, price}})
		}
	}
	out, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	err = file.Write(out)
	info, failure := out.Stat()
	if err = errors.Join(err, failure, out.Close()); err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// ageingJob times a summary as its project gathers hours and purchases.
func (b *bench) ageingJob() error {
	firm, err := b.serveLocal(workload.Small)
	if err != nil {
		return err
	}
	summary, records := firm.asTool(firm.web.mcp(), "get_project"), 0
	table("A job's summary as it ages, median ms", "Time entries and purchases", code("get_project"))
	for _, size := range []int{20, 2000} {
		for ; records < size; records += 2 {
			firm.Call("create_time_entry", firm.Sample("create_time_entry"))
			firm.Call("create_purchase", firm.Sample("create_purchase"))
		}
		middles, err := medians(10*b.samples, summary)
		if err = errors.Join(firm.Err(), err); err != nil {
			return err
		}
		row(grouped(size), figure(middles[0]))
	}
	return nil
}
