<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kiln-experiment">
    <comment>Kiln experiment</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.kiln.Kiln"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.kiln"/>
  </mime-type>
</mime-info>
