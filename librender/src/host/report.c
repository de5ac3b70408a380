/* Printing faults, and the exit status that they add up to. */
#include <pawl/render/host.h>

#include <pawl/cli/report.h>

bool pawl_host_fail(PawlHost *host, const char *file, const PawlError *error)
{
    int status = pawl_report_error(file ? file : host->program, error);
    host->status = pawl_worse_status(host->status, status);
    return false;
}

void pawl_host_print_issues(const PawlHost *host, const char *file, const PawlIssues *issues)
{
    pawl_report_issues(NULL, file ? file : host->program, issues);
}

bool pawl_host_report(PawlHost *host, const char *file, const PawlIssues *issues)
{
    pawl_host_print_issues(host, file, issues);
    host->status = pawl_worse_status(host->status, pawl_issues_status(issues));
    return issues->errors == 0;
}
