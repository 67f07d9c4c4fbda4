package console

import "github.com/aedifica/aedifica/functions/internal/model"

func routes() []route {
	return []route{
		{"GET /home", showHome},
		{"GET /reports", showReport},
		{"GET /reports/{report}", showReport},

		{"GET /requests", inbox},
		{"GET /requests/{id}", showRequest},
		{"POST /requests/{id}/decide", decide},

		{"GET /documents/{id}", showDocument},
		{"GET /documents/new", showNewDocument},
		{"POST /documents/new/save", saveNewDocument},
		{"GET /documents/{id}/new/{how}", showSequel},
		{"POST /documents/{id}/new/{how}/save", saveSequel},
		{"GET /documents/{id}/measure", showMeasuring},
		{"POST /documents/{id}/measure/save", saveMeasuring},
		{"POST /documents/{id}/note", leaveNote},
		{"GET /documents/{id}/pdf", sendPDF},
		{"GET /documents/{id}/xlsx", sendSpreadsheet("xlsx")},
		{"GET /documents/{id}/csv", sendSpreadsheet("csv")},
		{"POST /documents/{id}/finalize", finalize},
		{"POST /documents/{id}/mark", mark},
		{"POST /documents/{id}/restore", restore},
		{"POST /documents/{id}/refresh", refresh},
		{"POST /documents/{id}/credited", answerCredit},

		{"GET /extras/{id}", showExtra},
		{"GET /extras/new", showNewExtra},
		{"POST /extras/new/save", saveNewExtra},
		{"GET /extras/{id}/pdf", sendPDF},
		{"POST /extras/{id}/judge", judgeExtra},
		{"POST /extras/{id}/reopen", reopenExtra},

		{"GET /projects/{id}", showProject},
		{"GET /projects/{id}/bill", showUnbilled},
		{"POST /projects/{id}/bill/save", saveUnbilled},
		{"GET /search", searchAll},
		{"GET /price-adjustments/new", showNewAdjustment},
		{"POST /price-adjustments/new/save", adjustPrices},
		{"GET /price-adjustments/{id}", showAdjustment},
		{"POST /price-adjustments/{id}/undo", undoAdjustment},
		{"GET /pick", pick},

		{"GET /import", showUpload},
		{uploadRoute, upload},
		{"GET /import/{id}", previewImport},
		{"POST /import/{id}/confirm", confirmImport},

		{"GET /plan", showPlan},
		{"GET /hours", showHours},
		{"GET /hours/{id}", showTimeEntry},
		{"GET /hours/log", showLog},
		{"POST /hours/log/save", saveLog},
		{"POST /hours/judge", judgeHours},

		{"GET /welcome", showWelcome},
		{"POST /welcome/save", saveWelcome},
		{"GET /settings", showFirm},
		{"POST /settings/save", saveFirm},
		{logoRoute, saveLogo},
		{"GET /settings/members", listMembers},
		{"POST /settings/members/add", addMember},
		{"GET /settings/members/{id}", showMember},
		{"POST /settings/members/{id}/save", saveMember},
		{"POST /settings/members/{id}/invite", invite},
		{"POST /settings/members/{id}/unlink", removeLogin},
		{"GET /settings/audit", showAudit},

		{"GET /settings/api", showAccess},
		{"POST /settings/api/create", createKey},
		{"POST /settings/api/rotate", rotateKey},
		{"POST /settings/api/revoke", revoke(model.ActorAPIKey)},
		{"POST /settings/api/disconnect", revoke(model.ActorOAuth)},
		{"POST /settings/api/grant", grantService},
		{"POST /settings/api/withdraw", revoke(model.ActorService)},
	}
}
