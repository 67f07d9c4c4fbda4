// Command deploy puts Aedifica on a Google Cloud project, through gcloud and the Firebase CLI.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/aedifica/aedifica/functions/internal/version"
)

type options struct {
	Project      string `arg:"" help:"The id of a Google Cloud project that has billing."`
	DryRun       bool   `help:"Print the plan and stop, without calling gcloud or firebase."`
	Yes          bool   `help:"Do not ask before changing the project."`
	Settings     string `type:"existingfile" placeholder:"FILE" help:"The functions' settings (default: functions/.env, if there is one)."`
	MaxInstances int    `default:"10" help:"The most instances of each function."`
	TryAt        string `placeholder:"URL" help:"Where the last step reaches the functions (default: the public address)."`
	Checkout     string `hidden:"" default:"."`
}

func main() {
	log.SetFlags(0)
	var o options
	kong.Parse(&o, kong.Name("scripts/deploy"), kong.Description("Deploys Aedifica. It is safe to run again."))
	if err := run(o); err != nil {
		log.Fatal("deploy: ", err)
	}
}

func run(o options) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	work, err := os.MkdirTemp("", "aedifica-deploy-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	d, err := newDeployment(o, work)
	if err != nil {
		return err
	}
	plan := d.plan()
	d.show(plan)
	if o.DryRun {
		return nil
	}
	for _, program := range []string{"gcloud", "firebase"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not on the PATH: install it and sign in, as docs/deployment.md says", program)
		}
	}
	if !o.Yes && !agreed(ctx, fmt.Sprintf("This changes the IAM of %s, and replaces its Firestore rules and its Hosting site. You must have accepted Firebase's terms, once, in its web console.", o.Project)) {
		return errors.New("nothing was changed: answer yes, or pass --yes")
	}
	if err := stage(ctx, o.Checkout, d.source()); err != nil {
		return err
	}
	for i, step := range plan {
		fmt.Printf("\n[%d/%d] %s\n", i+1, len(plan), step.title)
		if err := step.run(ctx, o.Checkout); err != nil {
			return fmt.Errorf("%w\nStep %d failed. Mend the cause and run this again: what is done is kept", err, i+1)
		}
	}
	fmt.Printf(farewell, version.Number, d.address, o.Project)
	return nil
}

const farewell = `
Aedifica %[1]s is at %[2]s. Lists may fail for a few minutes, while Firestore builds new indexes.

Make a firm, with the credentials of "gcloud auth application-default login":
  GCLOUD_PROJECT=%[3]s aedifica org create --name NAME --owner-email EMAIL
Check the address:
  AEDIFICA_URL=%[2]s aedifica status
`

func agreed(ctx context.Context, warning string) bool {
	fmt.Printf("\n%s Go on? [y/N] ", warning)
	answers := make(chan string, 1)
	go func() {
		// No input is no answer.
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}

func (d *deployment) source() string { return filepath.Join(d.work, "source") }

func (d *deployment) settingsFile() string { return filepath.Join(d.work, "settings.yaml") }
