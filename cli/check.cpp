#include <memory>

#include "cli/check_render.h"
#include "cli/commands.h"
#include "cli/print_report.h"
#include "cli/render_driver_check.h"
#include "cli/watch/watch.h"

namespace shaderpack {

void define_check(Command& command) {
    const auto arguments = std::make_shared<CheckArguments>();
    const auto driver = std::make_shared<DriverArguments>();
    arguments->add_pack(command, {"text", "json", "sarif", "github"});
    arguments->add_selection(command);
    arguments->add_baseline(command);
    command.flag("--write-baseline", arguments->baseline.write,
                 "Record the findings, so that later checks show only new ones");
    arguments->add_sweep(command);
    arguments->add_render(command);
    driver->add(command);
    command.run = [arguments, driver](const Console& console) {
        CheckHooks hooks = shown_on(console);
        arguments->drawing = arguments->open_drawing(console);
        arguments->survey = arguments->open_survey();
        hooks.further = driver->open(*arguments, console);
        const Request request = arguments->request(console);
        const PackFiles files = PackFiles::open(arguments->path);
        arguments->require_safe_page(files);
        Report report = check_pack(files, request, hooks);
        arguments->write_pictures(report, request, console);
        return print_report(report, arguments->format, console);
    };
    add_watch(command, [arguments] { return watched_paths(*arguments); });
}

}  // namespace shaderpack
