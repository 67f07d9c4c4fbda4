package demo

import (
	"context"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/catalog"
	"github.com/aedifica/aedifica/functions/internal/office/contacts"
	"github.com/aedifica/aedifica/functions/internal/office/crew"
	"github.com/aedifica/aedifica/functions/internal/office/projects"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/schema"
)

func (s *script) play() {
	s.rui = write(s, s.addMember, `{"name":"Rui Fictício","role":"member","hourlyCost":"14","hourlyRate":"25"}`).ID
	s.ines = write(s, s.addMember, `{"name":"Inês Inventada","role":"member","hourlyCost":"17","hourlyRate":"29"}`).ID
	s.merchant = add(s, contacts.Kind, `{"name":"Materiais Fictícios, S.A.","kind":"company","roles":["supplier"],"email":"vendas@materiais.example"}`).ID
	s.hirer = add(s, contacts.Kind, `{"name":"Alugueres Aparentes, Lda.","kind":"company","roles":["supplier"]}`).ID
	s.plumber = add(s, contacts.Kind, `{"name":"Canalizações Lendárias, Lda.","kind":"company","roles":["subcontractor"]}`).ID
	catalog := s.catalog()
	s.halfYear()
	s.kitchen(catalog)
	s.bathroom(catalog)
}

// catalog returns the ids of the price list, by code.
func (s *script) catalog() map[string]model.ID {
	ids := map[string]model.ID{}
	for _, item := range []struct{ code, kind, name, unit, cost, price string }{
		{"BET-25", "materials", "Betão C25/30", "m3", "78", "104.50"},
		{"AZU-3060", "materials", "Azulejo branco 30×60", "m2", "14.20", "21.90"},
		{"MOS-6060", "materials", "Mosaico porcelânico 60×60", "m2", "19.80", "29.50"},
		{"BAS-120", "materials", "Base de duche 120×80", "un", "138", "199"},
		{"RES-120", "materials", "Resguardo de duche em vidro temperado", "un", "245", "365"},
		{"SAN-SUS", "materials", "Sanita suspensa com estrutura", "un", "262", "379"},
		{"DEM-REV", "services", "Demolição de revestimentos", "m2", "7", "12.50"},
		{"ASS-CER", "services", "Assentamento de cerâmica", "m2", "15", "26"},
		{"CAN-PTO", "services", "Ponto de água e esgoto", "un", "48", "85"},
		{"PIN-INT", "services", "Pintura interior, duas demãos", "m2", "4.10", "8.75"},
		{"CON-6", "equipment", "Contentor de entulho de 6 m³", "un", "120", "165"},
	} {
		ids[item.code] = add(s, catalog.Kind, `{"code":%q,"type":%q,"name":%q,"unit":%q,"unitCost":%q,"unitPrice":%q,"supplierId":%q}`,
			item.code, item.kind, item.name, item.unit, item.cost, item.price, s.merchant).ID
	}
	return ids
}

// kitchen is a job under way: quoted, part billed, planned and worked on.
func (s *script) kitchen(catalog map[string]model.ID) {
	customer := add(s, contacts.Kind, `{"name":"Café Imaginário, Lda.","kind":"company","roles":["customer"],"email":"cafe@imaginario.example",
		"address":{"street":"Largo Inventado, 3","postalCode":"2700-001","city":"Amadora"}}`)
	project := add(s, projects.Kind, `{"name":"Cozinha do Café Imaginário","customerId":%q,"status":"in_progress","reference":"OB-014"}`, customer.ID)
	quote := write(s, sales.CreateDocument, `{"type":"quote","title":"Remodelação da cozinha","customerId":%q,"projectId":%q,"retentionPercent":"5","editor":{"positions":[
		{"catalogItemId":%q,"quantity":"64"},{"catalogItemId":%q,"quantity":"2.4"},{"catalogItemId":%q,"quantity":"28"},
		{"catalogItemId":%q,"quantity":"64"},{"catalogItemId":%q,"quantity":"6"}]}}`,
		customer.ID, project.ID, catalog["DEM-REV"], catalog["BET-25"], catalog["MOS-6060"], catalog["ASS-CER"], catalog["CAN-PTO"])
	s.issue(quote, model.Accepted)
	s.send(write(s, sales.CreateDocument, `{"type":"invoice","title":"Adjudicação, 40%%","sourceDocumentId":%q,"percent":"40"}`, quote.ID), "FT")
	write(s, sales.CreateExtra, `{"projectId":%q,"title":"Pintura do teto","editor":{"positions":[{"catalogItemId":%q,"quantity":"28"}]}}`,
		project.ID, catalog["PIN-INT"])
	add(s, projects.Messages, `{"projectId":%q,"kind":"site_log","body":"Demolição concluída. O cliente pediu preço para pintar o teto."}`, project.ID)

	monday := s.session.Today().Monday()
	for _, member := range []model.ID{s.rui, s.ines} {
		add(s, crew.Assignments, `{"memberIds":[%q],"projectId":%q,"title":"Cozinha do café","start":%q,"end":%q}`,
			member, project.ID, monday, monday.AddDays(4))
		var entry record.VersionRef
		for day := range 3 {
			entry = add(s, crew.TimeEntries, `{"memberId":%q,"projectId":%q,"date":%q,"start":"08:00","end":"17:00","breakMinutes":60}`,
				member, project.ID, monday.AddDays(day-7))
		}
		s.ask(model.ActionApproveTime, entry)
	}
}

// bathroom is a quote that waits for the owner.
func (s *script) bathroom(catalog map[string]model.ID) {
	customer := add(s, contacts.Kind, `{"name":"Ana Exemplo","kind":"person","roles":["customer"],"email":"ana@cliente.example",
		"address":{"street":"Travessa Fictícia, 8, 2.º Esq.","postalCode":"1200-001","city":"Lisboa"}}`)
	project := add(s, projects.Kind, `{"name":"Casa de banho de Ana Exemplo","customerId":%q,"status":"quoted","reference":"OB-015"}`, customer.ID)
	const walls = `"measurements":[{"label":"Paredes","count":"2","length":"4.3","height":"2.5"},{"label":"Porta","count":"-1","length":"0.8","height":"2"}]`
	quote := write(s, sales.CreateDocument, `{"type":"quote","title":"Remodelação da casa de banho","customerId":%q,"projectId":%q,
		"intro":"Conforme a visita ao local, apresentamos a nossa proposta.","closing":"Prazo previsto: duas semanas. 40%% na adjudicação.",
		"editor":{"positions":[
		{"kind":"section","title":"Demolições"},{"catalogItemId":%q,`+walls+`},{"catalogItemId":%q},
		{"kind":"section","title":"Revestimentos"},{"catalogItemId":%q,`+walls+`},{"catalogItemId":%q,"vatRate":"6",`+walls+`},
		{"kind":"section","title":"Louças e canalização"},{"catalogItemId":%q,"vatRate":"6","quantity":"3"},{"catalogItemId":%q},{"catalogItemId":%q},
		{"catalogItemId":%q,"mode":"optional"}]}}`,
		customer.ID, project.ID, catalog["DEM-REV"], catalog["CON-6"], catalog["AZU-3060"], catalog["ASS-CER"],
		catalog["CAN-PTO"], catalog["BAS-120"], catalog["SAN-SUS"], catalog["RES-120"])
	patch(s, `{"discountPercent":"5"}`, func(ctx context.Context, discount schema.Patch[sales.DocumentPatch]) (*model.Document, error) {
		return sales.UpdateDocument(ctx, s.session, sales.Documents, quote, discount)
	})
	s.ask(model.ActionFinalize, quote)
}
