#pragma once
// Draws a strip of frames from the side, as SVG.

#include "walk.hpp"

#include <sstream>

namespace footwork {

/// Eight frames of the last cycle, each around the body. Planted soles are green.
inline std::string strip_of(const Figure& figure, const Cycle& cycle, const Recording& recording,
                            const Walk& walk) {
    constexpr int panels = 8;
    constexpr double panel_width = 200.0;  // pixels
    constexpr double panel_height = 280.0;
    const std::vector<Frame>& frames = recording.frames;
    const auto is_drawn = [&](surefoot::JointId joint) {
        return joint != surefoot::JointId::none && is_under(figure.rig, joint, figure.pelvis);
    };
    double length = 0.0;
    for (std::size_t i = 0; i < figure.rig.joints.size(); ++i) {
        const double ahead = frames.back().joints[i].z - frames.back().root.z;
        length = std::max(
            length, is_drawn(static_cast<surefoot::JointId>(i)) ? 2.0 * std::abs(ahead) : 0.0);
    }
    const double scale = std::min(panel_height / (1.25 * figure.height + 2.0 * riser),
                                  panel_width / (length + riser));
    std::ostringstream svg;
    svg.precision(4);
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << panels * panel_width << "' height='"
        << panel_height
        << "' stroke-linecap='round' stroke-linejoin='round'>\n<rect width='100%' height='100%' "
           "fill='white'/>\n";
    for (int panel = 0; panel < panels; ++panel) {
        const double before_the_end =
            cycle.clip.duration * (panels - 1 - panel) / panels * walk.frames_per_second;
        const Frame& frame =
            frames[frames.size() - 1 -
                   std::min(static_cast<std::size_t>(before_the_end), frames.size() - 1)];
        const glm::dvec3 centre =
            frame.root - frame.correction + glm::dvec3(0, 0.4 * figure.height - riser / 2, 0);
        const auto at = [&](double z, double y) {
            svg << panel_width / 2 + (z - centre.z) * scale << ','
                << panel_height / 2 - (y - centre.y) * scale << ' ';
        };
        const auto line = [&](std::initializer_list<glm::dvec3> points, const char* color,
                              int width) {
            svg << "<polyline fill='none' stroke='" << color << "' stroke-width='" << width
                << "' points='";
            for (const glm::dvec3& point : points) {
                at(point.z, point.y);
            }
            svg << "'/>";
        };
        svg << "<svg x='" << panel * panel_width << "' width='" << panel_width - 4 << "' height='"
            << panel_height << "'><polygon fill='#d9d4c7' points='";
        const double half = panel_width / scale / 2;
        for (const glm::dvec2& corner : outline_of(walk.ground, centre.z - half, centre.z + half)) {
            at(corner.x, corner.y);
        }
        svg << panel_width << ',' << 2 * panel_height << " 0," << 2 * panel_height << "'/>";
        for (std::size_t i = 0; i < frame.joints.size(); ++i) {
            if (const surefoot::JointId parent = figure.rig.joints[i].parent; is_drawn(parent)) {
                const bool is_near = frame.joints[i].x < frame.root.x + 0.02 * figure.height;
                line({frame.joints[static_cast<std::size_t>(parent)], frame.joints[i]},
                     is_near ? "#2b3a55" : "#9aa7bd", 3);
            }
        }
        for (const FootFrame& foot : frame.feet) {
            line({foot.knee, foot.ankle}, "#9aa7bd", 1);
            line({foot.ankle, foot.heel, foot.toe, foot.ankle},
                 foot.weight >= 0.5F ? "#1a9850" : "#f0642d", 3);
        }
        svg << "</svg>\n";
    }
    svg << "</svg>\n";
    return svg.str();
}

}  // namespace footwork
