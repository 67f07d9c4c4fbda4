package saft_test

import (
	"archive/zip"
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/saft"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/testkit/saftfile"
)

var sample = string(saftfile.File{
	NIF: "599999993",
	Customers: []saftfile.Party{
		{ID: "1", NIF: "123456789", Name: "João & Conceição"}, {ID: "2", NIF: "999999990", Name: "Consumidor Final"},
		{ID: "3", NIF: "B00000000", Name: "Obras SL", Country: "ES"},
	},
	Suppliers: []saftfile.Party{{ID: "1", NIF: "500000000", Name: "Areias"}},
	Invoices: []saftfile.Invoice{
		{Number: "FT A/1", Date: "2026-03-01", Customer: "1", Net: "100.00", Lines: 2, Text: "Auto 1, fat-2026-0007; deduz FAT-2026-0002."},
		{Number: "NC A/1", Date: "2026-03-02", Customer: "1", Net: "10.00", Corrects: "FT A/1"},
		{Number: "FS A/1", Date: "2026-03-03", Customer: "2", Net: "5.00", Status: "F"},
	},
	Receipts: []saftfile.Receipt{{Number: "RG A/1", Date: "2026-03-09", Pays: []string{"FT A/1", "246.00", "NC A/1", "-12.30"}}},
}.Bytes())

type contents struct {
	Header    model.FiscalHeader
	Parties   []model.FiscalParty
	Documents []model.FiscalDocument
	Receipts  []model.FiscalReceipt
}

func collect[T any](into *[]T) func(T) error {
	return func(record T) error { *into = append(*into, record); return nil }
}

func read(data string) (c contents, err error) {
	file, err := saft.Open(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return c, err
	}
	err = file.Walk(context.Background(), model.FiscalVisitor{
		Header: func(header model.FiscalHeader) error { c.Header = header; return nil },
		Party:  collect(&c.Parties), Document: collect(&c.Documents), Receipt: collect(&c.Receipts),
	})
	return c, err
}

// zipped alternates names and contents.
func zipped(t *testing.T, members ...string) string {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for member := range slices.Chunk(members, 2) {
		w, err := archive.Create(member[0])
		if err == nil {
			_, err = w.Write([]byte(member[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return buffer.String()
}

func encoded(t *testing.T, as encoding.Encoding, declared string) string {
	text, err := as.NewEncoder().String(strings.Replace(sample, "UTF-8", declared, 1))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestRecordsAreRead(t *testing.T) {
	c, err := read(sample)
	if err != nil {
		t.Fatal(err)
	}
	invoice, note, replaced, receipt := c.Documents[0], c.Documents[1], c.Documents[2], c.Receipts[0]
	for what, holds := range map[string]bool{
		"the firm":                       c.Header.NIF == "599999993",
		"a customer":                     c.Parties[0].Name == "João & Conceição" && c.Parties[0].Address == model.Address{Street: "Rua do Exemplo, 1", City: "Évora"},
		"the final consumer is nobody":   c.Parties[1].NIF == "" && c.Parties[1].Name == "",
		"a foreign number gets a prefix": c.Parties[2].NIF == "ESB00000000",
		"a supplier":                     c.Parties[3].Supplier && c.Parties[3].NIF == "500000000",
		"an invoice's totals":            invoice.Net.String() == "200.00" && invoice.Gross.String() == "246.00" && !invoice.Credit && len(invoice.Lines) == 2,
		"our references, once each":      slices.Equal(invoice.Mentions, []string{"FAT-2026-0007", "FAT-2026-0002"}),
		"a credit note is positive":      note.Credit && note.Lines[0].Net.String() == "10.00" && slices.Equal(note.Corrects, []string{"FT A/1"}),
		"a simplified invoice":           replaced.PaidAtOnce && replaced.Replaced && !replaced.Cancelled,
		"a receipt":                      receipt.Gross.String() == "233.70" && receipt.Method == model.ByTransfer && receipt.Lines[1].Amount.String() == "-12.3",
	} {
		if !holds {
			t.Errorf("%s: %s", what, codec.Encode(c))
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean, _ := read(sample)
	for name, data := range map[string]string{
		"Windows-1252":                    encoded(t, charmap.Windows1252, "Windows-1252"),
		"ISO-8859-1":                      encoded(t, charmap.ISO8859_1, "iso-8859-1"),
		"UTF-8 with a mark, said 1252":    encoded(t, unicode.UTF8BOM, "Windows-1252"),
		"UTF-16":                          encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"),
		"zipped on a Mac":                 zipped(t, "saft/SAFT.XML", sample, "__MACOSX/saft/._SAFT.XML", "x", "leia-me.txt", "x"),
		"version 1.03":                    strings.ReplaceAll(sample, "1.04_01", "1.03_01"),
		"no namespace":                    strings.Replace(sample, ` xmlns="urn:OECD:StandardAuditFile-Tax:PT_1.04_01"`, "", 1),
		"Windows line ends and padding":   strings.ReplaceAll(sample, "\n", "\r\n") + "\x00\x00",
		"long decimals, spaces and zones": strings.NewReplacer(">246.00<", "> 246.0000000000000000000000000001 <", "01</InvoiceDate>", "01+01:00</InvoiceDate>").Replace(sample),
	} {
		if got, err := read(data); err != nil || !bytes.Equal(codec.Encode(got), codec.Encode(clean)) {
			t.Errorf("%s: %v\n%s", name, err, codec.Encode(got))
		}
	}
}

func TestAWrongFileIsRefusedWithItsCause(t *testing.T) {
	archive := zipped(t, "saft.xml", sample)
	with := func(old, wrong string) string { return strings.Replace(sample, old, wrong, 1) }
	for _, test := range []struct{ data, cause string }{
		{"", "not a SAF-T"},
		{"name;price\nCimento;5", "not a SAF-T"},
		{"%PDF-1.4\n\xff\xfe", "not a SAF-T"},
		{"<html><body>Login</body></html>", "not a SAF-T"},
		{"<AuditFile></AuditFile>", "not a SAF-T"},
		{zipped(t, "[Content_Types].xml", "<Types/>"), "not a SAF-T"},
		{sample[:len(sample)/2], "cut short at line"},
		{strings.TrimSuffix(sample, "</AuditFile>\n"), "cut short"},
		{sample + sample, "More XML"},
		{archive[:len(archive)-40], "ZIP archive is damaged"},
		{archive[:200] + "garbage" + archive[207:], "damaged"},
		{zipped(t, "jan.xml", sample, "feb.xml", sample), "holds 2 XML files"},
		{with("PT_1.04_01", "AO_1.01_01"), `version "AO_1.01_01"`},
		{with(">1.04_01<", ">1.01_01<"), `version "1.01_01"`},
		{with(">EUR<", ">AOA<"), "in AOA"},
		{with("UTF-8", "EBCDIC-X"), "unknown encoding"},
		{encoded(t, charmap.Windows1252, "UTF-8"), "not in UTF-8"},
		{with("&amp;", "&"), "damaged at line"},
		{with("<GrossTotal>246.00", "<GrossTotal>246,00"), `GrossTotal cannot be "246,00"`},
		{with("<InvoiceDate>2026-03-01", "<InvoiceDate>2026-02-30"), "InvoiceDate cannot be"},
		{with("<InvoiceType>FT", "<InvoiceType>XX"), "InvoiceType cannot be"},
		{with("<InvoiceNo>FT A/1", "<InvoiceNo>"), "InvoiceNo is missing"},
	} {
		if _, err := read(test.data); !fault.Is(err, fault.InvalidArgument) || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("want %q, got %v", test.cause, err)
		}
	}
}

func TestOneHugeRecordIsRefusedBeforeItIsHeld(t *testing.T) {
	_, err := read(strings.Replace(sample, "Auto 1", strings.Repeat("x", 17<<20), 1))
	if !fault.Is(err, fault.TooLarge) {
		t.Fatal(err)
	}
}

func FuzzWalk(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data string) {
		if _, err := read(data); fault.Is(err, fault.Internal) {
			t.Fatal(err)
		}
	})
}
