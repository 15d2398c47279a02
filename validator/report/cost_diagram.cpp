#include "validator/report/cost_diagram.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/cost/pass_buffers.h"
#include "compiler/source/markup.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

// In pixels.
constexpr int row_height = 22;
constexpr int lane_width = 32;
constexpr int letter_width = 7;

std::size_t longest(const std::vector<std::string>& names) {
    std::size_t most = 0;
    for (const std::string& name : names) most = std::max(most, name.size());
    return most;
}

class Diagram {
public:
    explicit Diagram(const FrameCost& frame) : frame_(frame) {
        for (const PassCost& pass : frame.passes) {
            passes_.push_back(pass.name);
            for (const std::string& buffer : pass.reads) add_once(buffers_, buffer);
            for (const std::string& buffer : pass.writes) add_once(buffers_, buffer);
        }
        std::sort(buffers_.begin(), buffers_.end(), comes_before);
        left_ = static_cast<int>(longest(passes_)) * letter_width + 24;
        top_ = static_cast<int>(longest(buffers_)) * letter_width * 3 / 4 + 28;
    }

    std::string draw() const {
        const int width = x(buffers_.size()) + top_;
        std::string svg = fmt::format(
            R"(<svg role="img" aria-label="Which pass feeds which" width="{}" height="{}">)", width,
            y(passes_.size()) + 4);
        for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
            svg += fmt::format(
                R"(<rect class="row{}" y="{}" width="{}" height="{}"/><text x="6" y="{}">{}</text>)",
                pass % 2, y(pass) - row_height / 2, x(buffers_.size()), row_height, y(pass) + 4,
                escape_markup(passes_[pass]));
        }
        for (std::size_t lane = 0; lane < buffers_.size(); ++lane) svg += draw_lane(lane);
        return svg + "</svg>\n";
    }

private:
    int x(std::size_t lane) const { return left_ + static_cast<int>(lane) * lane_width; }
    int y(std::size_t pass) const { return top_ + static_cast<int>(pass) * row_height; }

    std::string draw_lane(std::size_t lane) const {
        const std::string& buffer = buffers_[lane];
        std::string svg = fmt::format(
            R"svg(<g class="lane"><text transform="translate({},{}) rotate(-50)">{}</text>)svg",
            x(lane), top_ - 20, escape_markup(buffer));
        svg += fmt::format(R"(<path class="guide" d="M{} {}V{}"/>)", x(lane), top_ - 16,
                           y(passes_.size()) - row_height / 2);
        for (std::size_t pass = 0; pass < passes_.size(); ++pass)
            svg += draw_lines_from(pass, lane);
        for (std::size_t pass = 0; pass < passes_.size(); ++pass) svg += draw_marks(pass, lane);
        return svg + "</g>\n";
    }

    /// A feed into the next frame leaves at the bottom and comes in again at the top.
    std::string draw_lines_from(std::size_t pass, std::size_t lane) const {
        std::size_t last = pass;
        std::optional<std::size_t> last_of_next_frame;
        for (const Feed& feed : frame_.feeds) {
            if (feed.from != pass || feed.buffer != buffers_[lane]) continue;
            if (feed.is_from_last_frame()) last_of_next_frame = feed.to;
            last = std::max(last, feed.to);
        }
        std::string svg;
        if (last_of_next_frame) {
            svg = fmt::format(R"(<path class="later" d="M{0} {1}V{2}M{0} {3}V{4}"/>)", x(lane),
                              y(passes_.size()), y(pass), top_ - 16, y(*last_of_next_frame));
        }
        return last == pass ? svg
                            : svg + fmt::format(R"(<path class="feed" d="M{} {}V{}"/>)", x(lane),
                                                y(pass), y(last));
    }

    /// A pass that reads and writes one buffer gets its read above its write.
    std::string draw_marks(std::size_t pass, std::size_t lane) const {
        const std::string& buffer = buffers_[lane];
        const bool reads = contains(frame_.passes[pass].reads, buffer);
        const bool writes = contains(frame_.passes[pass].writes, buffer);
        std::string svg;
        if (writes) {
            svg += fmt::format(
                R"(<rect class="write" x="{}" y="{}" width="14" height="{}" rx="2"><title>{}</title></rect>)",
                x(lane) - 7, y(pass) - (reads ? -2 : 5), reads ? 7 : 10,
                describe(pass, buffer, true));
        }
        if (reads) {
            svg += fmt::format(
                R"(<circle class="read" cx="{}" cy="{}" r="4"><title>{}</title></circle>)", x(lane),
                y(pass) - (writes ? 4 : 0), describe(pass, buffer, false));
        }
        return svg;
    }

    std::string describe(std::size_t pass, const std::string& buffer, bool writes) const {
        std::vector<std::string> others;
        for (const Feed& feed : frame_.feeds) {
            if (feed.buffer != buffer || (writes ? feed.from : feed.to) != pass) continue;
            others.push_back(passes_[writes ? feed.to : feed.from] + (!feed.is_from_last_frame()
                                                                          ? ""
                                                                      : writes ? " (next frame)"
                                                                               : " (last frame)"));
        }
        return escape_markup(fmt::format(
            "{} {} {} {} {}", passes_[pass], writes ? "writes" : "reads", buffer,
            writes ? "for" : "from", others.empty() ? "no pass" : list_in_words(others)));
    }

    const FrameCost& frame_;
    std::vector<std::string> passes_;
    std::vector<std::string> buffers_;
    int left_ = 0;
    int top_ = 0;
};

}  // namespace

std::string feed_diagram(const FrameCost& frame) {
    return Diagram(frame).draw();
}

}  // namespace shaderpack
