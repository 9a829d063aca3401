package mcp

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	protocol "github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"ecc/internal/project"
	eccsql "ecc/sql"
)

// rootsWait bounds the wait for a client that offers roots and does not answer.
const rootsWait = 5 * time.Second

// projectFolder returns dir if ecc is set up there, and otherwise the first of the client's roots where it is.
// Desktop applications start a server in the home folder, and may keep it while the person opens another project.
func projectFolder(ctx context.Context, dir string) (string, error) {
	p, _, err := project.Find(dir)
	if err != nil || p.IsSetUp() {
		return dir, err
	}
	if dir != "." { // A folder that was named is not replaced by a root.
		return "", eccsql.ErrNotSetUp
	}
	for _, root := range roots(ctx) {
		if p, _, err := project.Find(root); err == nil && p.IsSetUp() {
			return root, nil
		}
	}
	return "", fmt.Errorf("%w; if %s is not the project, add --project-dir and its path to this server's arguments", eccsql.ErrNotSetUp, p.Root)
}

// roots lists the folders that the client has open, if it tells.
func roots(ctx context.Context) []string {
	session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo)
	if !ok || session.GetClientCapabilities().Roots == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, rootsWait)
	defer cancel()
	result, err := server.ServerFromContext(ctx).RequestRoots(ctx, protocol.ListRootsRequest{})
	if err != nil {
		return nil
	}
	var folders []string
	for _, root := range result.Roots {
		if folder := localPath(root.URI); filepath.IsAbs(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// localPath returns the path of a file: URL. Some clients send a bare path, which is returned as it is.
func localPath(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" {
		return uri
	}
	if onDrive := strings.TrimPrefix(parsed.Path, "/"); filepath.VolumeName(onDrive) != "" {
		return onDrive
	}
	return parsed.Path
}
