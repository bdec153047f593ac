package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"chirograph/api"
	"chirograph/internal/config"
)

func newHealthcheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "healthcheck",
		Short: "Exit with 0 if the service at HOST and PORT is well",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			source, err := config.Environment(dotenvPath, config.AddressSettings...)
			if err != nil {
				return err
			}
			address, err := config.LoadAddress(source)
			if err != nil {
				return err
			}
			if err := checkHealth(address); err != nil {
				return err
			}
			_, err = fmt.Fprintln(command.OutOrStdout(), "ok")
			return err
		},
	}
}

func checkHealth(address string) error {
	// A transport of our own ignores HTTP_PROXY, which containers often set.
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 3 * time.Second}
	reply, err := client.Get("http://" + address + "/health")
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	var health api.Health
	if err := json.NewDecoder(io.LimitReader(reply.Body, 4096)).Decode(&health); err != nil || health.Status != "ok" {
		return fmt.Errorf("%s answered %s, and not with the status ok", address, reply.Status)
	}
	return nil
}
