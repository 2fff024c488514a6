<?xml version="1.0" encoding="UTF-8"?>
<clustering name="Imre Saltash">
  <entity id="1" notes="Saffron Quay; head chef; Grey Tooth; Ice climbing; Mountain guide">
    <doc rank="1" notes="0.558"/>
    <doc rank="2" notes="0.547"/>
    <doc rank="3" notes="0.566"/>
    <doc rank="5" notes="0.587"/>
  </entity>
  <entity id="2" notes="Mount Corvane Observatory; variable stars; telescope; robotic">
    <doc rank="4" notes="0.975"/>
    <doc rank="6" notes="0.978"/>
    <doc rank="7" notes="0.976"/>
  </entity>
</clustering>
