package console

import "github.com/aedifica/aedifica/functions/internal/model"

func routes() []route {
	return []route{
		{"GET /requests", inbox},
		{"GET /requests/{id}", review},
		{"POST /requests/{id}/decide", decide},

		{"GET /documents/{id}", showDocument},
		{"GET /documents/{id}/changes", showChanges},
		{"GET /documents/{id}/pdf", sendPDF},
		{"GET /documents/{id}/xlsx", sendSpreadsheet("xlsx")},
		{"GET /documents/{id}/csv", sendSpreadsheet("csv")},
		{"POST /documents/{id}/finalize", finalize},
		{"POST /documents/{id}/mark", mark},
		{"POST /documents/{id}/restore", restore},
		{"POST /documents/{id}/refresh", refresh},

		{"GET /extras/{id}", showExtra},
		{"GET /extras/{id}/pdf", sendPDF},
		{"POST /extras/{id}/judge", judgeExtra},
		{"POST /extras/{id}/reopen", reopenExtra},

		{"GET /projects/{id}", showProject},
		{"GET /search", searchAll},
		{"GET /pick", pick},

		{"GET /import", showUpload},
		{uploadRoute, upload},
		{"GET /import/{id}", previewImport},
		{"POST /import/{id}/confirm", confirmImport},

		{"GET /plan", showPlan},
		{"GET /hours", showHours},
		{"POST /hours/judge", judgeHours},

		{"GET /welcome", showWelcome},
		{"POST /welcome/save", saveWelcome},
		{"GET /settings", showFirm},
		{"POST /settings/save", saveFirm},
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
