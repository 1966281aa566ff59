install_data('org.kiln.Kiln.desktop', install_dir: datadir / 'applications')
install_data('org.kiln.Kiln.metainfo.xml', install_dir: datadir / 'metainfo')
install_data('org.kiln.Kiln.mime.xml',
  rename: 'org.kiln.Kiln.xml',
  install_dir: datadir / 'mime/packages',
)
install_data('org.kiln.Kiln.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('org.kiln.Kiln-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_man(configure_file(input: 'kiln-gui.1.in', output: 'kiln-gui.1', configuration: man_values))

# A system without one of these programs has no such cache to refresh.
import('gnome').post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache',
    required: false,
  ).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
