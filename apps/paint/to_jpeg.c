/* Makes an opaque picture, such as a backdrop, small to download. */
#include "jpeg.h"

#include <pawl/cli.h>

enum { QUALITY = 86 };

static int convert(const char *from, const char *to)
{
    PawlImage image;
    PawlError error;
    if (!pawl_image_load(&image, from, NULL, &error)) {
        return pawl_report_error(from, &error);
    }
    bool saved = jpeg_save(&image, QUALITY, to, &error);
    pawl_image_free(&image);
    return saved ? PAWL_EXIT_FINE : pawl_report_error(to, &error);
}

int main(int argc, char **argv)
{
    const PawlUsage usage = {
        .program = "to-jpeg", .operands = "IN.png OUT.jpg", .least = 2, .most = 2};
    PawlArguments arguments;
    if (pawl_arguments_parse(&arguments, &usage, argc, argv)) {
        arguments.status = convert(arguments.operands[0], arguments.operands[1]);
    }
    pawl_arguments_free(&arguments);
    return arguments.status;
}
