#pragma once

#include "preview/state/view.h"
#include "renderer/studio.h"

/// What passes between the window and the thread that draws. Both are plain values.
namespace shaderpack::preview {

/// A pack under some settings.
struct Subject {
    std::filesystem::path pack;
    Choices settings;

    bool operator==(const Subject&) const = default;
};

/// All that a picture should now show.
struct Order {
    /// The author's pack, and perhaps one to compare it with.
    std::vector<Subject> subjects;
    int revision = 0;  ///< Counts the changes to their files.
    std::shared_ptr<const Shot> shot;
    Viewpoint point;
    /// Counts the times that the clock has moved on. Each gets one frame; after any other change
    /// the picture is drawn until it has settled.
    std::int64_t beats = 0;
    ivec2 area{0};
    int divisor = 0;  ///< The area's pixels to one of the picture, each way. 0 leaves it open.
    std::vector<Symbol> touched;  ///< The options that the author has set in this run.
    bool times_passes = false;

    bool operator==(const Order&) const = default;
};

/// What it took to follow an order, besides drawing.
enum class Change : std::uint8_t { None, Numbers, Settings, Files };

struct SubjectOutcome {
    std::shared_ptr<const Pack> pack;  ///< As last read, whether or not it could be drawn.
    /// The last good one, with its bottom row first.
    std::shared_ptr<const Texture> picture;
    /// Either of these means that the picture is out of date.
    std::string failure;
    Diagnostics errors;
    Diagnostics warnings;
    std::vector<std::string> world_notes;
    Change change = Change::None;
    double load_seconds = 0;  ///< Of the last change.
    std::size_t links = 0;    ///< Of the same.
    double own_seconds = 0;   ///< Of the last frame, until all of it was with the driver.

    bool is_faulty() const { return !failure.empty() || !errors.empty(); }
};

struct Outcome {
    std::vector<SubjectOutcome> subjects;
    std::string driver;
    std::int64_t frames = 0;
    double frame_seconds = 0;
    bool is_settled = false;
    std::vector<PassTime> times;
};

}  // namespace shaderpack::preview
