package demo

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/payments"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

// schedule has something happen some days before today.
type schedule func(daysAgo int, event func())

// facade is a finished job that went well. Its retention has just fallen due.
func (s *script) facade(on schedule) {
	j := &job{script: s}
	var invoice record.VersionRef
	on(180, func() {
		j.win(`"name":"Condomínio do Edifício Suposto","kind":"company","email":"admin@suposto.example"`, "Pintura da fachada do Edifício Suposto", "OB-010",
			`"retentionPercent":"5","editor":{"positions":[
			{"title":"Andaime, montagem e aluguer","unit":"m2","quantity":"310","unitPrice":"7.50","unitCost":"5.40","costKind":"equipment"},
			{"title":"Lavagem, reparação de fissuras e pintura","unit":"m2","quantity":"310","unitPrice":"13.80","unitCost":"8.10","costKind":"labour"},
			{"title":"Primário e tinta de exterior","unit":"m2","quantity":"310","unitPrice":"5.20","unitCost":"3.90","costKind":"material"}]}`)
	})
	on(172, func() { s.buy(s.hirer, j.project.ID, 1650, "Aluguer de andaime") })
	on(170, func() { s.buy(s.merchant, j.project.ID, 1140, "Primário e tinta") })
	on(158, func() { j.worked(9, s.rui, s.ines); invoice = j.bill("Pintura da fachada", ""); j.complete() })
	on(150, func() {
		s.send(write(s, sales.CreateDocument, `{"type":"credit_note","title":"Varanda que não foi pintada","sourceDocumentId":%q,"percent":"2"}`, invoice.ID), "NC")
	})
	on(131, func() { s.pay(invoice, 100) })
	on(6, func() {
		s.do(func() error { return payments.ReleaseRetention(s.ctx, s.owner, invoice, s.session.Today().AddDays(6)) })
	})
}

// house is the large job: an advance, an auto every month or so, an extra, and retention that is still held.
func (s *script) house(on schedule) {
	j := &job{script: s}
	var last, extra record.VersionRef
	on(152, func() {
		j.win(`"name":"Henrique Hipotético","kind":"person","email":"henrique@cliente.example","address":{"street":"Estrada da Fantasia, 41","postalCode":"2710-001","city":"Sintra"}`,
			"Reabilitação da moradia de Sintra", "OB-011", `"retentionPercent":"5","editor":{"positions":[
			{"kind":"section","title":"Demolições e alvenarias"},
			{"id":"demolir","title":"Demolição de paredes e revestimentos","unit":"m2","quantity":"180","unitPrice":"14","unitCost":"8.50","costKind":"labour","vatRate":"6"},
			{"id":"erguer","title":"Execução de paredes de tijolo, rebocadas","unit":"m2","quantity":"140","unitPrice":"36","unitCost":"23","costKind":"labour","vatRate":"6"},
			{"id":"tijolo","title":"Tijolo, argamassas e isolamento","unit":"m2","quantity":"140","unitPrice":"27","unitCost":"20.50","costKind":"material"},
			{"kind":"section","title":"Instalações"},
			{"id":"redes","title":"Redes de águas e esgotos","unit":"un","quantity":"22","unitPrice":"290","unitCost":"225","costKind":"subcontract","vatRate":"6"},
			{"kind":"section","title":"Acabamentos"},
			{"id":"assentar","title":"Assentamento de pavimento e pintura","unit":"m2","quantity":"165","unitPrice":"42","unitCost":"26","costKind":"labour","vatRate":"6"},
			{"id":"soalho","title":"Soalho de carvalho","unit":"m2","quantity":"165","unitPrice":"58","unitCost":"44","costKind":"material"}]}`)
		last = j.bill("Adiantamento de 20%", `,"advancePercent":"20"`)
	})
	on(146, func() { s.pay(last, 100) })
	on(135, func() { s.buy(s.merchant, j.project.ID, 2760, "Tijolo, cimento e lã de rocha") })
	on(115, func() {
		j.worked(10, s.rui, s.ines)
		last = j.bill("Auto de medição n.º 1", `,"measured":[{"positionId":"demolir","cumulativePercent":"100"},{"positionId":"erguer","quantity":"60"},{"positionId":"tijolo","quantity":"60"}]`)
	})
	on(96, func() { s.pay(last, 100) })
	on(88, func() {
		extra = write(s, sales.CreateExtra, `{"projectId":%q,"title":"Reforço de uma viga apodrecida","editor":{"positions":[
			{"title":"Escoramento e reforço com perfil metálico","unit":"vg","unitPrice":"1450","unitCost":"920","costKind":"labour","vatRate":"6"}]}}`, j.project.ID)
		s.do(func() error { return sales.JudgeExtra(s.ctx, s.owner, extra, true) })
	})
	on(66, func() { s.buy(s.plumber, j.project.ID, 3150, "Redes de águas, primeira fase") })
	on(58, func() {
		j.worked(8, s.rui, s.ines)
		last = j.bill("Auto de medição n.º 2", `,"extraIds":["`+string(extra.ID)+`"],"measured":[{"positionId":"erguer","cumulativePercent":"100"},
			{"positionId":"tijolo","cumulativePercent":"100"},{"positionId":"redes","quantity":"14"}]`)
	})
	on(37, func() { s.pay(last, 100); s.buy(s.plumber, j.project.ID, 1800, "Redes de águas, conclusão") })
	on(18, func() { s.buy(s.merchant, j.project.ID, 7180, "Soalho de carvalho") })
	// The third waits for the certified program.
	on(2, func() {
		s.issue(j.draftInvoice("Auto de medição n.º 3", `,"measured":[{"positionId":"redes","cumulativePercent":"100"},
			{"positionId":"assentar","quantity":"40"},{"positionId":"soalho","quantity":"40"}]`), model.Sent)
	})
}

// roof is done, and its customer is late.
func (s *script) roof(on schedule) {
	j := &job{script: s}
	var invoice record.VersionRef
	on(112, func() {
		j.win(`"name":"Armazéns Quimera, S.A.","kind":"company","email":"contas@quimera.example","phone":"210 000 001"`, "Cobertura dos Armazéns Quimera", "OB-012",
			`"editor":{"positions":[
			{"title":"Remoção da cobertura e montagem da nova","unit":"m2","quantity":"190","unitPrice":"16","unitCost":"9.50","costKind":"labour"},
			{"title":"Painel sanduíche de 40 mm e remates","unit":"m2","quantity":"190","unitPrice":"29","unitCost":"22","costKind":"material"}]}`)
	})
	on(104, func() { s.buy(s.merchant, j.project.ID, 4230, "Painéis e remates") })
	on(90, func() { j.worked(7, s.rui, s.ines); invoice = j.bill("Substituição da cobertura", ""); j.complete() })
	on(41, func() { s.pay(invoice, 30) })
}

// shop was quoted too low: the floor was worse than it looked, and nobody wrote an extra.
func (s *script) shop(on schedule) {
	j := &job{script: s}
	var first record.VersionRef
	on(52, func() {
		j.win(`"name":"Livraria Utopia, Lda.","kind":"company","email":"loja@utopia.example"`, "Remodelação da Livraria Utopia", "OB-013",
			`"editor":{"positions":[
			{"title":"Nivelamento e assentamento do pavimento","unit":"m2","quantity":"75","unitPrice":"31","unitCost":"21","costKind":"labour"},
			{"title":"Mosaico e autonivelante","unit":"m2","quantity":"75","unitPrice":"38","unitCost":"29","costKind":"material"}]}`)
		first = j.bill("Adjudicação, 50%", `,"percent":"50"`)
	})
	on(45, func() { s.pay(first, 100); s.buy(s.merchant, j.project.ID, 2190, "Mosaico e autonivelante") })
	on(27, func() { s.buy(s.merchant, j.project.ID, 860, "Betonilha nova: a antiga estava solta") })
	on(15, func() { j.worked(11, s.rui, s.ines) })
}

// office is what belongs to no job: a pay rise, a quote with no answer, and bills that nobody has sorted.
func (s *script) office(on schedule) {
	on(75, func() {
		patch(s, `{"hourlyCost":"15","hourlyRate":"26"}`, func(ctx context.Context, rise schema.Patch[*model.Member]) (*model.Member, error) {
			return crew.UpdateMember(ctx, s.owner, record.VersionRef{ID: s.rui, Version: 1}, rise)
		})
	})
	on(24, func() {
		customer := add(s, contacts.Kind, `{"name":"Olívia Ilusória","kind":"person","roles":["customer"],"email":"olivia@cliente.example"}`)
		s.issue(write(s, sales.CreateDocument, `{"type":"quote","title":"Muro do jardim","customerId":%q,"editor":{"positions":[
			{"title":"Muro em bloco, rebocado e pintado","unit":"m2","quantity":"36","unitPrice":"78","unitCost":"55"}]}}`, customer.ID), model.Sent)
	})
	on(9, func() { s.buy(s.hirer, "", 165, "Contentor de entulho") })
	on(5, func() { s.buy(s.merchant, "", 212, "Cimento-cola e betume") })
	on(3, func() { s.buy(s.merchant, "", 48, "Discos de corte") })
}
