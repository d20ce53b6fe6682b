package cmd

import (
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/dictproc/dictproc/internal/web"
)

const (
	tokenVariable = "DICTPROC_TOKEN"
	shortestToken = 16
)

func (a *app) serveCommand() *cobra.Command {
	var address string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Review and correct the dictionary in a browser",
		Long: `Review and correct the dictionary in a browser.

To listen beyond this machine, set ` + tokenVariable + ` to a secret, which every visitor then needs.`,
		Example: "  dictproc serve\n  curl --data-binary '<p><b>lumen</b>, <i>n.</i> light.' http://127.0.0.1:8080/api/parse",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			host, _, err := net.SplitHostPort(address)
			if err != nil {
				return usagef("--addr needs a host and a port, such as 127.0.0.1:8080")
			}
			token := os.Getenv(tokenVariable)
			if (token != "" || !web.IsLoopback(host)) && len(token) < shortestToken {
				return usagef("listening on %s needs a token of at least %d characters in %s", address, shortestToken, tokenVariable)
			}
			if err := a.read(a.checkProcessed); err != nil {
				return err
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return fmt.Errorf("%w; name another port with --addr", err)
			}
			server, err := web.New(a.db, token)
			if err != nil {
				return errors.Join(err, listener.Close())
			}
			ctx, stop := interruptible()
			defer stop()
			a.out.Printf("Serving %s at http://%s/\n", a.db, listener.Addr())
			if token != "" {
				a.out.Printf("Add ?token= and your token to that address.\n")
			}
			return server.Serve(ctx, listener)
		},
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the `HOST:PORT` to listen on")
	return command
}
