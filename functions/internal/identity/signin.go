package identity

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"firebase.google.com/go/v4/auth"
	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// WebAPIKeyVariable holds the Firebase project's web API key, which sign-in by password needs.
const WebAPIKeyVariable = "AEDIFICA_WEB_API_KEY"

// SignIn is a user's proof of who they are, made at one instant.
type SignIn struct {
	UID model.ID  `json:"uid"`
	At  time.Time `json:"at"`
}

// Verify checks an ID token, and that its user is neither revoked, disabled nor
// deleted. A token that fails is unauthenticated.
func (f *Firebase) Verify(ctx context.Context, idToken string) (SignIn, error) {
	client, err := f.client()
	if err != nil {
		return SignIn{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	token, err := client.VerifyIDTokenAndCheckRevoked(ctx, idToken)
	switch {
	case err == nil:
		return SignIn{model.ID(token.UID), time.Unix(token.IssuedAt, 0).UTC()}, nil
	case auth.IsIDTokenInvalid(err), auth.IsUserNotFound(err):
		return SignIn{}, fault.New(fault.Unauthenticated, msgSignInEnded)
	default:
		return SignIn{}, fault.Unreachable(fmt.Errorf("verifying an ID token: %w", err))
	}
}

// Recheck holds an earlier sign-in to the rule that Verify holds a token to.
func (f *Firebase) Recheck(ctx context.Context, earlier SignIn) error {
	user, err := f.user(ctx, earlier.UID)
	if err != nil {
		return err
	}
	if user == nil || user.Disabled || earlier.At.UnixMilli() < user.TokensValidAfterMillis {
		return fault.New(fault.Unauthenticated, msgSignInEnded)
	}
	return nil
}

// IDToken exchanges an e-mail and its password for an ID token.
func (f *Firebase) IDToken(ctx context.Context, email model.Email, password string) (string, error) {
	answer, err := f.call(ctx, "signInWithPassword", accountRequest{Email: email, Password: password, ReturnSecureToken: true})
	// An account that asks for a second factor gets no token here.
	if err == nil && answer.IDToken == "" {
		err = fault.New(fault.Unauthenticated, msgWrongPassword)
	}
	return answer.IDToken, err
}

// SendPasswordReset has Firebase mail a link. It does not say whether the user exists.
func (f *Firebase) SendPasswordReset(ctx context.Context, email model.Email, language i18n.Language) error {
	_, err := f.call(ctx, "sendOobCode", accountRequest{Email: email, RequestType: "PASSWORD_RESET", language: language})
	if fault.Is(err, fault.Unauthenticated) {
		return nil
	}
	return err
}

// Enrol makes a user with a password. It returns ErrEmailTaken if there is one.
func (f *Firebase) Enrol(ctx context.Context, email model.Email, password string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	client, err := f.client()
	if err == nil {
		_, err = client.CreateUser(ctx, new(auth.UserToCreate).Email(string(email)).Password(password))
	}
	if auth.IsEmailAlreadyExists(err) {
		return ErrEmailTaken
	}
	return err
}

type accountRequest struct {
	Email             model.Email `json:"email"`
	Password          string      `json:"password,omitzero"`
	ReturnSecureToken bool        `json:"returnSecureToken,omitzero"`
	RequestType       string      `json:"requestType,omitzero"`
	// language is that of any mail that the call sends.
	language i18n.Language
}

type accountAnswer struct {
	IDToken string `json:"idToken"`
	Error   struct {
		Message string `json:"message"`
	} `json:"error"`
}

// call uses the part of the Identity Toolkit API that the Admin SDK leaves to browsers.
func (f *Firebase) call(ctx context.Context, method string, body accountRequest) (answer accountAnswer, err error) {
	base, key := "https://", f.WebAPIKey
	if f.emulated {
		if _, err := f.client(); err != nil {
			return answer, err
		}
		base, key = "http://"+os.Getenv(EmulatorVariable)+"/", "emulator"
	}
	if key == "" {
		return answer, fault.New(fault.Unavailable, msgNoWebAPIKey.With(WebAPIKeyVariable)).Because(errors.New(WebAPIKeyVariable + " is not set"))
	}
	data, err := json.Marshal(body)
	if err != nil {
		return answer, fault.New(fault.Unauthenticated, msgWrongPassword)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, base+"identitytoolkit.googleapis.com/v1/accounts:"+method, bytes.NewReader(data))
	if err != nil {
		return answer, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Goog-Api-Key", key)
	if body.language != "" {
		// To Firebase a bare "pt" is Brazilian.
		request.Header.Set("X-Firebase-Locale", strings.Replace(string(body.language), "pt", "pt-PT", 1))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer, fault.Unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.UnmarshalRead(response.Body, &answer); err != nil {
		return answer, fault.Unreachable(fmt.Errorf("%s answered %d with no JSON", method, response.StatusCode))
	}
	return answer, refusal(method, answer.Error.Message)
}

func refusal(method, message string) error {
	switch code, _, _ := strings.Cut(message, " "); code {
	case "":
		return nil
	case "EMAIL_NOT_FOUND", "INVALID_EMAIL", "INVALID_PASSWORD", "MISSING_PASSWORD", "INVALID_LOGIN_CREDENTIALS", "USER_DISABLED":
		return fault.New(fault.Unauthenticated, msgWrongPassword)
	case "TOO_MANY_ATTEMPTS_TRY_LATER", "RESET_PASSWORD_EXCEED_LIMIT":
		return fault.New(fault.RateLimited, msgTooManyAttempts)
	default:
		return fault.Unreachable(fmt.Errorf("%s: %s", method, message))
	}
}
