package service

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"chirograph/api"
	"chirograph/internal/outfile"
	"chirograph/internal/render"
)

var redlineFormats = []render.Format{render.DOCX, render.PDF, render.HTML}

// WriteRedline compares two documents and saves the redline, or else returns it. It never replaces a file.
func (s *Service) WriteRedline(ctx context.Context, arguments []byte) (file []byte, written api.WrittenRedline, err error) {
	var request api.RedlineRequest
	if err := decodeWithFiles(ctx, arguments, &request); err != nil {
		return nil, written, err
	}
	format, err := redlineFormat(request)
	if err != nil {
		return nil, written, err
	}
	var out *output
	if request.OutputPath != "" {
		if out, err = s.openOutput(request.OutputPath); err != nil {
			return nil, written, err
		}
		defer out.root.Close()
	}
	result, err := s.CompareDocuments(ctx, request.DocumentsRequest, format)
	if err == nil {
		file, err = s.Render(ctx, result, format)
	}
	if err != nil {
		return nil, written, err
	}
	report := &result.Report
	written = api.WrittenRedline{
		Path: request.OutputPath, Format: string(format), Bytes: len(file), Headline: render.Headline(report),
		ExitClass: report.ExitClass, Edits: report.Summary.Edits, Unverified: report.Summary.Unverified, Turn: report.Summary.Turn,
	}
	if out == nil {
		return file, written, nil
	}
	return nil, written, out.failure(outfile.WriteNew(out.root, out.name, file))
}

// redlineFormat holds a file's ending to its format, so that no document's text can be saved as a script or a setting.
func redlineFormat(request api.RedlineRequest) (render.Format, error) {
	ending := render.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(request.OutputPath), ".")))
	if ending == "htm" {
		ending = render.HTML
	}
	format := cmp.Or(render.Format(strings.ToLower(request.Format)), ending, render.DOCX)
	switch {
	case request.Format != "" && !slices.Contains(redlineFormats, format):
		return "", api.Errorf(api.InvalidArgs, "format must be docx, pdf or html, not %.40q.", request.Format)
	case request.OutputPath != "" && (ending != format || !slices.Contains(redlineFormats, format)):
		return "", api.Errorf(api.InvalidArgs, "output_path must end as its format does: in .docx, .pdf or .html.")
	}
	return format, nil
}

// output is a file that is yet to be made, by its name beneath a folder that it cannot leave.
type output struct {
	root          *os.Root
	name, asGiven string
}

// openOutput checks that a request may make a file, before any work is done for it.
func (s *Service) openOutput(asGiven string) (*output, error) {
	if len(asGiven) > maxPathBytes || strings.ContainsRune(asGiven, 0) {
		return nil, api.Errorf(api.InvalidArgs, "output_path is not the name of a file")
	}
	out, setting, folder := &output{asGiven: asGiven}, "COMPARE_MCP_OUTPUT_DIR", s.config.OutputDir
	if folder == "" && s.config.ReadsAnyPath {
		setting, folder = "COMPARE_MCP_BASE_DIR", s.config.BaseDir
	}
	// The last name is never followed: a link there is a file that exists.
	parent, name := filepath.Split(LocalPath(asGiven))
	switch hops := maxLinkHops; {
	case folder != "":
		folder = resolveLinks(folder, &hops)
		inside, err := filepath.Rel(folder, resolveLinks(joinUncleaned(folder, parent), &hops))
		if out.name = filepath.Join(inside, name); err != nil || !filepath.IsLocal(out.name) {
			return nil, out.refusal(api.PathOutsideBaseDir, "%s is outside %s; give a name within it, or leave out output_path to get the file itself", asGiven, setting)
		}
	case s.config.ReadsAnyPath:
		folder, out.name = cmp.Or(parent, "."), name
	default:
		return nil, out.refusal(api.PathOutsideBaseDir, "this server writes no files; leave out output_path to get the file itself, or set %s to the folder that it may write in", setting)
	}
	var err error
	if out.root, err = os.OpenRoot(folder); err != nil {
		return nil, out.failure(err)
	}
	if _, err = out.root.Lstat(out.name); err == nil {
		err = fs.ErrExist
	} else {
		_, err = out.root.Stat(filepath.Dir(out.name))
	}
	if err != nil {
		out.root.Close()
		return nil, out.failure(err)
	}
	return out, nil
}

func (o *output) refusal(code api.Code, format string, args ...any) error {
	return aboutInput(api.FailedInput{Side: "output_path", Path: o.asGiven}, api.Errorf(code, format, args...))
}

func (o *output) failure(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist):
		return o.refusal(api.InvalidArgs, "%s exists, and is never replaced; give another name", o.asGiven)
	}
	// The system's message would show where the folder is.
	return o.refusal(api.InvalidArgs, "cannot write %s: %v", o.asGiven, cmp.Or(errors.Unwrap(err), err))
}
