package web

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/dictproc/dictproc/internal/fault"
)

const (
	maxBodyBytes = 4 << 20 // an entry at its limit, as a form
	maxRequests  = 256     // at once
	tokenCookie  = "dictproc-token"
	policy       = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

// IsLoopback reports whether a host, without its port, means this machine.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// guard turns away other sites, strangers, and more work than there is room for.
func (s *Server) guard(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(next, maxBodyBytes))
	room := make(chan struct{}, maxRequests)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if !s.admits(w, r) {
			return
		}
		select {
		case room <- struct{}{}:
			defer func() { <-room }()
			err := fault.Catch(func() error {
				next.ServeHTTP(w, r)
				return nil
			})
			if err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			}
		default:
			header.Set("Retry-After", "1")
			http.Error(w, "the server is busy; try again shortly", http.StatusServiceUnavailable)
		}
	})
}

// admits answers the request itself if it returns false.
func (s *Server) admits(w http.ResponseWriter, r *http.Request) bool {
	if s.token == "" {
		// Another site's name can be made to point here, so only this machine's own names will do.
		local := IsLoopback((&url.URL{Host: r.Host}).Hostname())
		if !local {
			http.Error(w, "this server answers only to localhost", http.StatusForbidden)
		}
		return local
	}
	fits := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(s.token)) == 1 }
	if cookie, err := r.Cookie(tokenCookie); err == nil {
		if given, _ := url.QueryUnescape(cookie.Value); fits(given) {
			return true
		}
	}
	if given, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); found && fits(given) {
		return true
	}
	if r.Method == http.MethodGet && fits(r.URL.Query().Get("token")) {
		http.SetCookie(w, &http.Cookie{Name: tokenCookie, Value: url.QueryEscape(s.token), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
		http.Redirect(w, r, "/", http.StatusSeeOther)
		return false
	}
	w.Header().Set("WWW-Authenticate", "Bearer")
	http.Error(w, "this server needs its token: open /?token=TOKEN, or send it as a Bearer", http.StatusUnauthorized)
	return false
}
