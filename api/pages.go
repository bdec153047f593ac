package api

// ViewRequest asks for a picture of a page. Box is a Box, or nil for the whole page.
type ViewRequest struct {
	Source *Source   `json:"source,omitempty"`
	Page   int       `json:"page,omitempty"`
	Box    []float32 `json:"box,omitempty"`
}

// PageView says what a picture of a page shows. Pages counts those of the file.
type PageView struct {
	Page  int `json:"page"`
	Pages int `json:"pages"`
	Box   Box `json:"box"`
}
