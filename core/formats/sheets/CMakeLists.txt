zoneroute_library(zoneroute_sheets
  SOURCES cell_kinds.cc column_guess.cc driven_order.cc heading_words.cc itinerary.cc
          matrix_block.cc matrix_cells.cc matrix_file.cc matrix_grid.cc matrix_json.cc
          matrix_labels.cc matrix_layout.cc matrix_lines.cc plausibility.cc stop_columns.cc
          stop_table.cc table_worksheet.cc unknown_columns.cc vroom_file.cc vroom_support.cc
          window_cells.cc worksheet.cc
  PUBLIC zoneroute_formats
  PRIVATE re2::re2)
