package api

// RedlineRequest asks for a comparison to be written as a file.
type RedlineRequest struct {
	DocumentsRequest
	// Format is "docx", "pdf" or "html". Without it OutputPath's ending decides, and else it is "docx".
	Format string `json:"format,omitempty"`
	// OutputPath names a file that does not exist yet. Without it, the file is the reply.
	OutputPath string `json:"output_path,omitempty"`
}

// WrittenRedline says what a redline holds. Path is empty if it was not saved.
type WrittenRedline struct {
	Path       string `json:"path,omitempty"`
	Format     string `json:"format"`
	Bytes      int    `json:"bytes"`
	ExitClass  Class  `json:"exit_class"`
	Edits      int    `json:"edits"`
	Unverified int    `json:"unverified"`
	Turn       *Turn  `json:"turn,omitempty"`
	Headline   string `json:"headline"`
}
