package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/search"
)

// purchasesLayout reads e-Fatura's export, and any other list of suppliers' bills.
var purchasesLayout = layout{
	label: "supplier", labels: []string{"supplierNif", "description"}, core: []string{"cost", "gross"},
	arrange: arrangePurchases, read: (*scan).readPurchases,
	fields: []field{
		{name: "supplier", headers: "=supplier / =company =name", beside: "name"},
		{name: "supplierNif", valueType: asCode, headers: "=nif", beside: "supplier number"},
		{name: "number", valueType: asCode, headers: "=number+invoice =id+invoice / =invoice / =number =code"},
		{name: "docType", headers: "=type", beside: "invoice"},
		{name: "date", valueType: asDate, headers: "=date+issue =date+invoice / =date =issue", beside: "invoice purchase"},
		{name: "dueDate", valueType: asDate, headers: "=due", beside: "date paid"},
		{name: "paidDate", valueType: asDate, headers: "=paid+date / / =paid", holds: func(c cell) bool { return c.isCalendar() || strings.ContainsAny(c.text, "/-") }},
		// cost is the net amount.
		{name: "cost", valueType: asNumber, headers: "=value =amount =cost", beside: "money"},
		{name: "vat", valueType: asNumber, headers: "=vat / =tax", beside: "value amount total money"},
		{name: "gross", valueType: asNumber, headers: "=gross / =total", beside: "total value amount money invoice"},
		{name: "project", valueType: asCode, headers: "=project", beside: "name code"},
		{name: "costKind", valueType: asChoice, headers: "=cost+type =cost+kind", choices: []string{
			"material materiais materials", "labour labor maoobra", "equipment equipamento aluguer", "subcontract subempreitada subempreiteiro", "other outro outros",
		}},
		{name: "description", headers: "=description =desc / =note =detail", beside: aboutGoods},
		{name: "status", headers: "=status", beside: "invoice paid"},
	},
}

// netTitles name a bill's net amount. Their words mean something else in other kinds of file, so the vocabulary lacks them.
var netTitles = strings.Fields(`base basetributavel baseimponible baseincidencia incidencia valortributavel liquido valorliquido totalliquido
	net netamount nettotal subtotal taxableamount totalsiva totalsemiva totalexclvat`)

func arrangePurchases(h *header) {
	for _, title := range h.titles.cells[:min(len(h.titles.cells), maxTitles)] {
		column := int(title.column)
		chosen := h.ranks["cost"] == chosenRank || h.ranks[h.fieldAt(column)] == chosenRank
		if !chosen && len(title.text) <= longestHeader && slices.Contains(netTitles, choiceKey(title.text)) {
			h.assign("cost", 0, column)
		}
	}
}

var (
	takenAsNet     = &remark{"no_vat", &msgTakenAsNet}
	takenFromTotal = &remark{"other_charges", &msgTakenFromTotal}
	skippedVoid    = &remark{"cancelled_rows", &msgSkippedVoid}
	skippedReceipt = &remark{"receipt_rows", &msgSkippedReceipts}
)

// The types of document, by their names as choiceKey writes them and by the letters that start their numbers.
var (
	creditTypes  = strings.Fields("nc notacredito creditnote credit notadevolucao devolucao abono")
	paidTypes    = strings.Fields("fr fs vd faturarecibo facturarecibo faturasimplificada facturasimplificada vendaadinheiro")
	receiptTypes = strings.Fields("rg rc recibo receipt")
)

func (s *scan) readPurchases() error {
	if !s.has("cost") && !s.has("gross") {
		s.problem("cost", msgNoAmountColumn)
		return nil
	}
	seen, numbered := occurrences{}, map[string]int{}
	s.eachRow(func() {
		if s.isPageNumber() || (s.isPlainTotal() && !hasDigit(s.cell("date").text)) {
			s.skipFooter()
			return
		}
		bill, ok := s.read()
		if !ok {
			return
		}
		splitMerged(bill)
		prefix, _, _ := strings.Cut(strings.ToLower(bill["number"]), " ")
		kind, status := cmp.Or(choiceKey(bill["docType"]), prefix), search.Plain(bill["status"])
		delete(bill, "docType")
		delete(bill, "status")
		if slices.Contains(receiptTypes, kind) {
			s.remark(skippedReceipt)
			return
		}
		if !s.settleAmounts(bill, slices.Contains(creditTypes, kind)) {
			return
		}
		paid := slices.Contains(paidTypes, kind) || slices.Contains([]string{"pago", "paga", "paid"}, status) || model.Date(bill["date"]) <= s.options.PaidUntil
		if paid && bill["paidDate"] == "" && bill["date"] != "" {
			bill["paidDate"] = bill["date"]
		}
		if strings.Contains(status, "anulad") || strings.HasPrefix(status, "cancel") || status == "void" {
			bill["cancelled"] = "true"
			s.remark(skippedVoid)
		}
		s.keepBill(bill, seen, numbered)
	})
	return nil
}

// splitMerged parts e-Fatura's "NIF - Name", and drops the ATCUD that follows its numbers.
func splitMerged(bill values) {
	if nif, name, found := strings.Cut(bill["supplier"]+" ", " - "); found && len(nif) == 9 && strings.Trim(nif, digits) == "" {
		bill["supplierNif"], bill["supplier"] = nif, strings.TrimSpace(name)
	}
	bill["supplierNif"] = strings.TrimSuffix(bill["supplierNif"], ".0")
	// In "FT A / 12" the slash is the number's own. An ATCUD has a hyphen, or is 0 or nothing.
	if at := strings.LastIndex(bill["number"]+" ", " / "); at > 0 {
		if number, code := bill["number"][:at], strings.Trim(bill["number"][at:], " /"); code == "" || code == "0" || strings.Contains(code, "-") {
			bill["number"] = number
		}
	}
	for name, value := range bill {
		if value == "" {
			delete(bill, name)
		}
	}
}

// settleAmounts leaves a net and a VAT, from any two of those and the total, negative for a credit note.
func (s *scan) settleAmounts(bill values, credit bool) bool {
	read := func(name string) money.Decimal {
		amount, _ := money.Parse(bill[name])
		delete(bill, name)
		if credit && amount.IsSet() {
			return money.Int(0).Sub(amount.Abs())
		}
		return amount
	}
	net, vat, gross := read("cost"), read("vat"), read("gross")
	switch {
	case !net.IsSet() && !gross.IsSet():
		s.problem("cost", msgNoAmount)
		return false
	case !gross.IsSet():
	case !net.IsSet() && !vat.IsSet():
		net = gross
		s.remark(takenAsNet)
	case !net.IsSet():
		net = gross.Sub(vat)
	case !vat.IsSet() && gross.Abs().Cmp(net.Abs()) >= 0:
		vat = gross.Sub(net)
	case gross.Abs().Cmp(net.Add(vat).Abs()) > 0:
		// Stamp duty and untaxed amounts are outside the taxable base, and are a cost all the same.
		net = gross.Sub(vat)
		s.remark(takenFromTotal)
	}
	if bill["net"] = net.Cents().String(); vat.IsSet() {
		bill["vat"] = vat.Cents().String()
	}
	// A supplier may number bills and credit notes alike.
	if number := bill["number"]; credit && number != "" && letters(number) == 0 {
		bill["number"] = "NC " + number
	}
	return true
}

// keepBill keeps a bill once. e-Fatura lists one twice when both sides reported it, or when it was cancelled and reported again.
func (s *scan) keepBill(bill values, seen occurrences, numbered map[string]int) {
	supplier := cmp.Or(bill["supplierNif"], search.Plain(bill["supplier"]))
	if bill["number"] == "" || supplier == "" {
		bill[rowKey] = seen.key(supplier, bill["number"], bill["date"], bill["net"], search.Plain(bill["description"]))
		s.keep(bill, bill["date"]+"\n"+bill["net"])
		return
	}
	identity := supplier + "\n" + model.NumberKey(bill["number"])
	at, again := numbered[identity]
	if !again {
		bill[rowKey], numbered[identity] = seen.key(identity), len(s.entries)
		s.keep(bill, bill["date"]+"\n"+bill["net"])
		return
	}
	switch first := s.entries[at].values(); {
	case first["cancelled"] != "" && bill["cancelled"] == "":
		bill[rowKey] = first[rowKey]
		s.entries[at].row, s.entries[at].pairs = s.current.number, newEntry(0, bill).pairs
	case bill["cancelled"] != "":
	case first["net"] == bill["net"] && first["vat"] == bill["vat"]:
		s.remark(skippedRepeats)
	default:
		s.problem("number", msgBillTwice.With(s.entries[at].row))
	}
}

var (
	msgNoAmountColumn = i18n.Phrase{
		EN: "No column has the bills' amounts. Say which one is the net amount, or the total.",
		PT: "Nenhuma coluna tem os valores dos documentos. Indique qual é o valor sem IVA, ou o total.",
	}
	msgNoAmount  = i18n.Phrase{EN: "This bill has no amount.", PT: "Este documento não tem valor."}
	msgBillTwice = i18n.Phrase{
		EN: "Row %d has this supplier's number too, with another amount. Join the two, or add a suffix to one, such as \"(2)\".",
		PT: "A linha %d também tem este número deste fornecedor, com outro valor. Junte as duas, ou dê um sufixo a uma, como \"(2)\".",
	}
	msgTakenAsNet = i18n.Phrase{
		EN: "With no VAT given, the whole total counts as cost: %s.",
		PT: "Sem IVA indicado, todo o total conta como custo: %s.",
	}
	msgTakenFromTotal = i18n.Phrase{
		EN: "The total is more than the base and the VAT, so the cost is the total less the VAT: %s.",
		PT: "O total é maior do que a base mais o IVA, pelo que o custo é o total menos o IVA: %s.",
	}
	msgSkippedVoid = i18n.Phrase{
		EN: "Cancelled documents are left out, and archived if they came in before: %s.",
		PT: "Os documentos anulados ficam de fora, e são arquivados se já tinham entrado: %s.",
	}
	msgSkippedReceipts = i18n.Phrase{
		EN: "Receipts are left out, since their invoices are the purchases: %s.",
		PT: "Os recibos ficam de fora, porque as compras são as suas faturas: %s.",
	}
)
