<?xml version="1.0" encoding="UTF-8"?>
<clustering name="Imre Saltash">
  <entity id="1" notes="Mount Corvane Observatory; stars flicker; Wind tore; damages telescope; Professor">
    <doc rank="6" notes="0.975"/>
    <doc rank="7" notes="0.975"/>
  </entity>
  <entity id="2" notes="wild herbs; Restaurant awards; river fish; cooks; Saffron Quay">
    <doc rank="1" notes="0.273"/>
  </entity>
  <entity id="3" notes="teaches ice; ascent; axes; February; Grey Tooth">
    <doc rank="2" notes="0.264"/>
  </entity>
  <entity id="4" notes="pickled beetroot; smoked eel; dish; Dinner; town">
    <doc rank="3" notes="0.273"/>
  </entity>
  <entity id="5" notes="Prof; binary stars; light curves; astronomer; measures">
    <doc rank="4" notes="0.263"/>
  </entity>
  <entity id="6" notes="stove; Gear; boots; trust; lists">
    <doc rank="5" notes="0.264"/>
  </entity>
</clustering>
