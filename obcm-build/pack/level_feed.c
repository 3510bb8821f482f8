#include "pack/level_feed.h"

#include "host/os/progress.h"

struct level_feed {
    const map_content *content;
    double share_per_layer;
    generaliser work;
    size_t next_lod;
    GThread *thread; /* NULL if each level is made when it is asked for */
    GAsyncQueue *made;
};

/* The progress bar weighs each level by its number of layers, since its time is roughly
 * proportional to that. */
static double layers_in(const style_level *level)
{
    int count = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(level->stored.words); i++)
        count += __builtin_popcountll(level->stored.words[i]);
    return count;
}

static void make_level(level_feed *feed)
{
    const map_content *content = feed->content;
    const size_t lod = feed->next_lod++;
    const size_t count = content->style->levels.count;
    const style_level *level = &content->style->levels.items[lod];
    g_autofree char *stage = g_strdup_printf("packing level %zu of %zu", lod + 1, count);
    obc_progress_stage(stage, feed->share_per_layer * layers_in(level));
    const obcm_grid grid = level_grid(level, content->bounds_udeg);
    generalise_level(&feed->work, lod, grid);
    const level_features encoded = level_encode(&feed->work, level, grid, content->bounds_udeg);
    g_async_queue_push(feed->made, g_memdup2(&encoded, sizeof encoded));
    if (lod + 1 == count)
        generaliser_clear(&feed->work);
}

static void *make_all_levels(void *context)
{
    level_feed *feed = context;
    while (feed->next_lod < feed->content->style->levels.count)
        make_level(feed);
    return NULL;
}

level_feed *level_feed_start(const map_content *content, double progress_share)
{
    const map_style *style = content->style;
    double all_layers = 0;
    for (size_t i = 0; i < style->levels.count; i++)
        all_layers += layers_in(&style->levels.items[i]);
    level_feed *feed = g_new0(level_feed, 1);
    feed->content = content;
    feed->share_per_layer = progress_share / all_layers;
    feed->work = (generaliser){
        .style = style, .shapes = content->shapes, .jobs = content->jobs, .spill = content->spill};
    vec_spill(&feed->work.items, content->spill);
    feed->made = g_async_queue_new();
    if (content->jobs > 1)
        feed->thread = g_thread_try_new("levels", make_all_levels, feed, NULL);
    return feed;
}

level_features level_feed_next(level_feed *feed)
{
    if (!feed->thread)
        make_level(feed);
    g_autofree level_features *level = g_async_queue_pop(feed->made);
    return *level;
}

void level_feed_free(level_feed *feed)
{
    if (feed->thread)
        g_thread_join(feed->thread);
    g_async_queue_unref(feed->made);
    g_free(feed);
}
