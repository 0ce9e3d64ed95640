//go:build linux && image

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
)

// TestImage tries the image that "make image" has just built. buildah runs it
// on this machine's own network, so every server is told to keep to loopback.
func TestImage(t *testing.T) {
	p := place{t, t.TempDir(), append(os.Environ(), "STORAGE_DRIVER=vfs", "BUILDAH_ISOLATION=chroot")}
	container := strings.TrimSpace(p.run("buildah", "from", "--pull-never", "localhost/salvo"))
	t.Cleanup(func() { _ = p.command(context.Background(), "buildah", "rm", container).Run() })
	must(t, os.Chmod(p.dir, 0o777))
	inside := func(command ...string) []string {
		return append([]string{"run", "--volume", p.dir + ":/work", container, "--"}, command...)
	}
	const source = "/opt/salvo/examples/homework/source.ipynb"

	wantText(t, p.run("buildah", inside("id")...), "uid=1000(jovyan)")
	wantText(t, p.run("buildah", inside("salvo", "doctor")...), "ok       kernel ")

	writeFile(t, p.path("roots.go"), "import \"crypto/x509\"\nroots, _ := x509.SystemCertPool()\nfmt.Println(len(roots.Subjects()) > 50)")
	wantText(t, p.run("buildah", inside("salvo", "run", "/work/roots.go")...), "true")

	p.run("buildah", inside("jupyter", "nbconvert", "--execute", "--to=notebook", "--output=/work/done.ipynb", source)...)
	wantHomeworkDone(t, p.path("done.ipynb"))

	p.run("buildah", inside("salvo", "grade", source, "/work/done.ipynb", "-o", "/work/grades")...)
	wantText(t, strings.ReplaceAll(readFile(t, p.path("grades/results.json")), " ", ""), `"score":101,`)

	// Ending buildah may leave its program running, so each server starts through a script that notes its id.
	writeFile(t, p.path("noted.sh"), `echo $$ >>/work/servers; exec "$@"`)
	must(t, os.Chmod(p.path("noted.sh"), 0o644))
	endServers := func() {
		for id := range strings.FieldsSeq(readFile(t, p.path("servers"))) {
			_ = p.command(context.Background(), "bash", "-c", `kill "$0"`, id).Run() // it may have ended
		}
		must(t, os.Remove(p.path("servers")))
	}

	t.Run("default command", func(t *testing.T) {
		const words = "{{range .OCIv1.Config.Entrypoint}}{{.}} {{end}}bash /work/noted.sh {{range .OCIv1.Config.Cmd}}{{.}} {{end}}"
		command := strings.ReplaceAll(p.run("buildah", "inspect", "--format", words, container), "0.0.0.0", "127.0.0.1")
		t.Cleanup(endServers)
		port := freePort(t)
		address := "http://127.0.0.1:" + port + "/api/contents/tour.ipynb"
		place{t, p.dir, p.env}.serve(func() bool { return statusOf(address) == http.StatusForbidden },
			"buildah", inside(strings.Fields("env JUPYTER_TOKEN=secret "+command+" --port="+port)...)...)
		if status := statusOf(address + "?token=secret"); status != http.StatusOK {
			t.Errorf("the tour has status %d", status)
		}
	})

	t.Run("single-user server", func(t *testing.T) {
		// A spawner for buildah, which passes on the hub's variables and mounts the home.
		writeFile(t, p.path("spawn"), fmt.Sprintf(`#!/bin/bash
chown 1000 "$HOME"
for name in ${!JUPYTERHUB_*} SALVO_MEMORY; do variables+=(--env "$name=${!name}"); done
STORAGE_DRIVER=vfs exec buildah run --isolation=chroot --volume "$HOME:/home/jovyan" --volume %q:/work "${variables[@]}" %s -- tini -g -- bash /work/noted.sh jupyterhub-singleuser "$@"
`, p.dir, container))
		t.Cleanup(endServers)
		runHub(t, p.path("spawn"))
	})
}
