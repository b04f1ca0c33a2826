#include "figure.hpp"

#include <surefoot/figure/make_figure.hpp>

namespace footwork {

surefoot::Result<Figure> figure_of(const Source& source, const std::vector<std::size_t>& gaits,
                                   const std::vector<std::size_t>& poses,
                                   std::optional<float> height) {
    return surefoot::figure_of_clips(source.rig, source.clips, gaits, poses, height);
}

surefoot::Result<Figure> walking_figure_of(const Source& source, std::optional<float> height) {
    return surefoot::make_figure(source.rig, source.clips, height);
}

}  // namespace footwork
