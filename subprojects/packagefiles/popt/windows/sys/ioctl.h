/* Windows has no such header. Without TIOCGWINSZ, popt makes its help 79 columns wide. */
