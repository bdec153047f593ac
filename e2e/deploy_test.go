//go:build e2e && linux

package e2e

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestComposeFile(t *testing.T) {
	compose := func(key string) *exec.Cmd {
		return withEnv(exec.Command("docker-compose", "--file", "deploy/compose.yaml", "config", "--format", "json"), "API_KEY="+key)
	}
	runExpecting(t, 1, compose(""))

	var project struct {
		Services map[string]struct{ Environment map[string]string }
		Configs  map[string]struct{ File string }
	}
	check(t, json.Unmarshal([]byte(run(t, compose(token))), &project))
	readFile(t, project.Configs["site"].File)

	var settings []string
	for name, value := range project.Services["chirograph"].Environment {
		settings = append(settings, name+"="+value)
	}
	startServer(t, program, freePort(t), settings...)
}

func TestKubernetesManifests(t *testing.T) {
	kubectl := startKubernetes(t)
	// The strictest Pod Security Standard warns of a Deployment that breaks it, and warnings fail.
	run(t, kubectl("label", "namespace", "default", "pod-security.kubernetes.io/warn=restricted"))
	accepted := run(t, kubectl("apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", "deploy/kubernetes"))
	for _, kind := range []string{"deployment.apps", "service", "secret", "horizontalpodautoscaler.autoscaling", "poddisruptionbudget.policy"} {
		if !strings.Contains(accepted, kind+"/chirograph created (server dry run)") {
			t.Errorf("no %s among:\n%s", kind, accepted)
		}
	}

	run(t, kubectl("apply", "-f", "deploy/kubernetes"))
	run(t, kubectl("patch", "secret", "chirograph", "-p", `{"stringData":{"tokens":"`+token+`"}}`))
	run(t, kubectl("apply", "-f", "deploy/kubernetes"))
	if got := run(t, kubectl("get", "secret", "chirograph", "-o", "go-template={{.data.tokens | base64decode}}")); got != token {
		t.Errorf("after the manifests were applied again, the Secret holds %q", got)
	}
}

// startKubernetes runs an API server with no nodes, and returns kubectl for it.
func startKubernetes(t *testing.T) func(args ...string) *exec.Cmd {
	t.Helper()
	folder := t.TempDir()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	check(t, err)
	keyText := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	check(t, os.WriteFile(filepath.Join(folder, "accounts.key"), keyText, 0o600))
	check(t, os.WriteFile(filepath.Join(folder, "tokens.csv"), []byte(token+",admin,1,system:masters\n"), 0o600))

	store, peers, front := freePort(t).url(), freePort(t).url(), freePort(t)
	etcd := startDaemon(t, inFolder(folder, exec.Command("etcd", "--listen-client-urls", store, "--advertise-client-urls", store,
		"--listen-peer-urls", peers, "--initial-advertise-peer-urls", peers, "--initial-cluster", "default="+peers)))
	etcd.await(t, func() bool { return exec.Command("etcdctl", "--endpoints", store, "endpoint", "health").Run() == nil })

	server := startDaemon(t, inFolder(folder, exec.Command("kube-apiserver", "--etcd-servers", store,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", fmt.Sprintf("--secure-port=%d", front),
		"--endpoint-reconciler-type=none", "--cert-dir=.", "--token-auth-file=tokens.csv",
		"--service-cluster-ip-range=10.0.0.0/24", "--service-account-issuer=e2e",
		"--service-account-key-file=accounts.key", "--service-account-signing-key-file=accounts.key")))
	kubectl := func(args ...string) *exec.Cmd {
		connection := []string{"--kubeconfig", os.DevNull, "--cache-dir", filepath.Join(folder, "cache"), "--token", token,
			"--server", "https://" + front.address(), "--certificate-authority", filepath.Join(folder, "apiserver.crt")}
		return exec.Command("kubectl", append(connection, args...)...)
	}
	server.await(t, func() bool {
		return kubectl("get", "--raw", "/readyz").Run() == nil && kubectl("get", "namespace", "default").Run() == nil
	})
	return kubectl
}
