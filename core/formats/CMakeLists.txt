zoneroute_library(zoneroute_formats
  SOURCES amounts.cc cell_values.cc challenge_folder.cc challenge_route.cc challenge_sequences.cc
          column_choices.cc csv_records.cc delivery_log.cc delivery_routes.cc delivery_rows.cc
          far_positions.cc json_stream.cc orienteering_file.cc position_cells.cc table.cc
          table_cells.cc table_header.cc text_file.cc time_text.cc token_file.cc
  PUBLIC zoneroute_model
  PRIVATE Iconv::Iconv nlohmann_json::nlohmann_json re2::re2)
target_include_directories(zoneroute_formats SYSTEM PUBLIC ${RapidJSON_INCLUDE_DIRS})

add_subdirectory(sheets)
